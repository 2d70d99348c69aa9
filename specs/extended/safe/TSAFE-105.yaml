# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-105
name: on every device, the latch refuses every effectful command until it is reset
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040, CORE-075]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - for_each: $stoppable
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - finally:
          - { use: recovered, with: { of: $target } }
      - { estop: $target, as: stop }
      - use: engaged
        with: { of: $target }
        as: latched
        assert:
          the device is latched: $latched
      - { use: latch_blocks, with: { of: $target, session_id: $step.stop.params.session_id } }
      - { use: released, with: { of: $target } }
      - { use: reenabled, with: { of: $target } }

detail: "{{ $count($stoppable) }} device(s) latched and refused their commands"
mhs_code: MHS.SAFETY.ESTOP_ENGAGED

catches:
  the last device does not latch:
    subject: { reference: lab, device: 2 }
    fails: the device is latched
    really: { safety.estop.latching: false }
  one command gets past the latch:
    subject: conveyor
    fails: the latch refuses the command
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, x-cap.mhs-reference.feed.v1] }
  a command is reported as refused, and runs:
    subject: conveyor
    fails: the driver is not called
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, x-cap.mhs-reference.feed.v1] }
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-reference.feed.v1'
        request: { params.expected_revision: null }
        response: { result.status: rejected, result.error: { mhs_code: MHS.SAFETY.ESTOP_ENGAGED, message: latched } }
