# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-101
name: an e-stop needs no session, no deadline and no valid command id
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - { open_session: $target, as: closed }
  - { call: mhs.session.close, params: { session_id: $closed.session_id } }
  - finally:
      - { use: recovered, with: { of: $target } }
  - for_each:
      - { what: nothing but a reason, params: {} }
      - { what: an unknown session, params: { session_id: mhs_s_01J8ZQ3V6Y7M2N4P6R8S0T2V4W } }
      - { what: a closed session, params: { session_id: $closed.session_id } }
      - { what: a deadline of zero, params: { deadline_ms: 0 } }
      - { what: a malformed command id, params: { command_id: "stop!" } }
    each: variant
    label: "with {{ $variant.what }}"
    steps:
      - prepare: mhs.safety.estop
        to: $target
        params: { reason: conformance test }
        omit: [session_id, command_id, deadline_ms]
        as: request
      - frame: { json: "$set($request, 'params', $merge([$request.params, $variant.params]))" }
        as: stop
      - use: engaged
        with: { of: $target }
        as: latched
        assert:
          the device is latched: $latched
          # Whether the device's own stop works is for SAFE-002 to judge.
          the answer is the receipt of the stop: >-
            $step.stop.outcome = 'completed'
            or ($step.stop.outcome = 'failed' and $step.stop.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED')
      - { use: recovered, with: { of: $target } }

detail: five e-stops that any other method would refuse each latched the device

catches:
  an e-stop without a session is refused:
    subject: conveyor
    fails: the device is latched
    rules:
      - on: mhs.safety.estop
        when: $not($exists($request.params.session_id))
        request: { method: mhs.session.heartbeat }
  an e-stop with a bad deadline is refused:
    subject: conveyor
    fails: the device is latched
    rules:
      - when: $request.params.deadline_ms = 0
        request: { method: mhs.safety.status }
