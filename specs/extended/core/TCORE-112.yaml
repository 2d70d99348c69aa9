# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-112
name: a stop is reported as sensed where the device declares a sensed confirmation, and nowhere else
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-088]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - for_each: $simulators
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - { estop: $target, as: stop }
      - let:
          declared: $exists($target.device.safety.estop.confirmation)
          confirmed: $exists($stop.`x-vendor`.sensed_confirmation) and $stop.`x-vendor`.sensed_confirmation != null
          explained: $exists($stop.error.details.sensed) and $stop.error.details.sensed != null
          reason: $stop.error.details.reason ?? null
          unconfirmed: $reason in ['bridge_reports_unsafe', 'timeout', 'native_failed']
      - use: engaged
        with: { of: $target }
        as: latched
        assert:
          without the declaration, no stop passes for a sensed one: { when: $not($declared), that: $not($confirmed) }
          with it, a stop that completes carries its confirmation:
            when: $declared and $stop.status = 'completed'
            that: $confirmed
          one that fails has no reason of its own:
            when: $declared and $stop.status != 'completed'
            that: $unconfirmed or $reason in ['action_failed', 'safe_state_unbound', 'command_in_flight']
          one that is not confirmed says why, and keeps the latch:
            when: $declared and $unconfirmed
            that: $explained and $latched and $not($confirmed)

detail: >-
  {{ $count($simulators[$exists(device.safety.estop.confirmation)]) }} of {{ $count($simulators) }} simulator(s) declare a
  sensed confirmation

catches:
  a plain stop is dressed up as a sensed one:
    subject: conveyor
    fails: without the declaration, no stop passes for a sensed one
    rules:
      - { on: mhs.safety.estop, response: { result.x-vendor: { sensed_confirmation: { confirmed: true } } } }
  the acknowledgement of the request counts as the stop:
    subject: conveyor
    fails: with it, a stop that completes carries its confirmation
    rules:
      - &declaring
        on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 10 } }
  an unconfirmed stop does not say what was sensed:
    subject: conveyor
    fails: one that is not confirmed says why, and keeps the latch
    rules:
      - *declaring
      - on: mhs.safety.estop
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, message: not sensed, details: { reason: bridge_reports_unsafe } }
  what was sensed is always null:
    subject: conveyor
    fails: one that is not confirmed says why, and keeps the latch
    rules:
      - *declaring
      - on: mhs.safety.estop
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, message: not sensed, details: { reason: timeout, sensed: null } }
  the driver's reason is passed off as the endpoint's:
    subject: conveyor
    fails: one that fails has no reason of its own
    rules:
      - *declaring
      - on: mhs.safety.estop
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, message: not sensed, details: { reason: sensed_stale } }
