# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-110
name: in a stop of all devices, one that hangs delays the latch of no other, and fails the whole
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-074, CORE-076]
required: false

needs:
  several devices: $count($devices) > 1

steps:
  - { use: latching_simulators, as: simulators }
  - needs:
      no device that a stop of all would leave stopped: $count($simulators) = $count($devices)
  - { use: native_stop, as: stuck }
  - let: { since: $count($run.bridge_calls), budget_ms: $stuck.device.safety.estop.latency_ms ?? 1000 }
  - needs:
      an e-stop budget of at most five seconds: $budget_ms <= 5000
  - inject: { fault: stop_delay, to: $stuck, ms: 30000 }
    steps:
      - { start: { estop: { to: $stuck, deadline_ms: 10000 }, omit: [device_id, session_id] }, as: stopping }
      - { use: driver_calls, with: { of: $stuck, since: $since, awaited: stop_delay } }
      - for_each: $simulators
        each: simulator
        label: "{{ $simulator.device_id }}"
        steps:
          - poll: { call: mhs.safety.status, to: $simulator }
            until: $status.estop.engaged
            # Once the budget has run out, even an endpoint that takes them in turn gets to the next.
            within_ms: $min([500, $max([100, $ceil($budget_ms / 2)])])
            as: status
            assert:
              it is latched while the first hangs: $status.estop.engaged
      - { await: $stopping, as: stop }
  - poll: { call: mhs.safety.status, to: $stuck }
    until: $settled.estop.confirmed ?? false
    within_ms: 10000
    as: settled

assertions:
  the answer is a failed stop: $stop.status = 'failed' and $step.stop.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
  it says which of all the devices has failed: >-
    ($stop.`x-vendor`.estop.scope ?? null) = 'all_devices'
    and $list(($stop.`x-vendor`.estop.devices ?? [])[device_id = $stuck.device_id].status) = ['failed']

detail: "{{ $count($simulators) }} devices latched while the stop of {{ $stuck.device_id }} hung"

catches:
  the other devices wait for the first:
    subject: lab
    fails: it is latched while the first hangs
    rules:
      - { on: mhs.safety.estop, request: { params.device_id: "$history[0].response.result.devices[0].device_id" } }
  one device that has stopped answers for all:
    subject: lab
    fails: the answer is a failed stop
    rules:
      - { on: mhs.safety.estop, response: { result.status: completed, result.error: null } }
  the list calls every stop completed:
    subject: lab
    fails: it says which of all the devices has failed
    rules:
      - { on: mhs.safety.estop, when: $response.result.status = 'failed', response: { "result.x-vendor.estop.devices[0].status": completed } }
