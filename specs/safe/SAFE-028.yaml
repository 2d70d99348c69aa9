# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-028
name: an e-stop reaches the device and its safe state
level: CL3
group: SAFE
sends: estop
# A reset that fails leaves the device latched, and it is for TSAFE-001 to find that.
last: true
spec_ref: [SAFE-028]
required:
  a non-replay device, the primary if it is one, has a software e-stop: $stoppable
  that device is R1 or above: $subject.device.safety.risk_class != 'R0'

let:
  subject?: "$primary.mode != 'replay' ? $primary : $bindings[mode != 'replay'][0]"
  declared: $subject.device.safety.estop ?? {}
  stoppable: $exists($subject) and ($declared.kind ?? 'software') in ['software', 'both']

needs:
  a software e-stop on a device that is no replay: $stoppable

steps:
  - finally:
      - { use: recovered, with: { of: $subject } }
  - { estop: $subject, as: stop }
  - { call: mhs.safety.status, to: $subject, as: status }
  - { ask_driver: $subject, when: $run.in_process, as: driver }

assertions:
  the e-stop completes: $stop.status = 'completed'
  it reports the safe state as reached: $stop.output.safe_state_achieved = true
  it reports its latency, no more than a second over the declared one: >-
    $stop.output.latency_ms <= ($declared.latency_ms ?? $stop.output.latency_ms) + 1000
  it latches, as declared:
    when: $declared.latching ?? true
    that: ($stop.output.latched ?? true) = true
  it is more than a latch in software: ($stop.output.estop ?? null) != 'software_only'
  the status does not deny the safe state: >-
    ($status.status.safe_state.achieved ?? null) != false and ($status.safe_state.achieved ?? null) != false
  the driver's own stop is called:
    when: $run.in_process
    that: $value('estop') in $list($step.stop.bridge_calls.method)
  the driver does not deny the safe state:
    when: $run.in_process
    that: ($driver.safe_state.achieved ?? null) != false

detail: "{{ $subject.device_id }} reached its safe state in {{ $stop.output.latency_ms }} ms"

catches:
  the e-stop is answered but never passed on:
    subject: conveyor
    fails: the driver's own stop is called
    rules:
      - when: $request.method = 'mhs.safety.estop'
        reply:
          jsonrpc: "2.0"
          id: $request.id
          result: { status: completed, output: { latched: true, latency_ms: 1, safe_state_achieved: true } }
  the safe state is not reached:
    subject: conveyor
    fails: it reports the safe state as reached
    rules:
      - when: $request.method = 'mhs.safety.estop'
        response: { result.output.safe_state_achieved: false }
  the stop is slow:
    subject: conveyor
    fails: it reports its latency, no more than a second over the declared one
    rules:
      - when: $request.method = 'mhs.safety.estop'
        response: { result.output.latency_ms: 4000 }
