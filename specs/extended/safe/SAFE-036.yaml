# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-036
name: an e-stop, and the close of its session, each leave a permit unusable
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-036, CORE-074, CORE-084]
required: false

steps:
  - { use: gated_binding, as: gated }
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - needs:
      a permit on a device whose e-stop can be undone: $gated.device_id in $list($stoppable.device_id)
  - let:
      asked: { to: $gated, input: $gated.input }
      invalid: [MHS.SAFETY.PERMIT_INVALID]

  - { open_session: $gated, as: brief }
  - { permit: "$set($asked, 'session_id', $brief.session_id)", as: orphan }
  - { call: mhs.session.close, params: { session_id: $brief.session_id } }
  - command: { to: $gated, input: $gated.input, permit_id: $orphan.permit_id, session_id: $brief.session_id }
    refusable: true
    fails_with: [MHS.SESSION.*]
  - { use: refused, with: { command: "$set($asked, 'permit_id', $orphan.permit_id)", codes: $invalid } }

  - { permit: $asked, as: earlier }
  - { open_session: $gated, as: bystander }
  - { permit: "$set($asked, 'session_id', $bystander.session_id)", as: theirs }
  - finally:
      - { use: recovered, with: { of: $gated } }
  - estop: $gated
  - { use: engaged, with: { of: $gated }, as: latched }
  - { when: $latched, use: released, with: { of: $gated } }
  - { use: reenabled, with: { of: $gated } }
  - { use: refused, with: { command: "$set($asked, 'permit_id', $earlier.permit_id)", codes: $invalid } }
  # The stop takes all the permits of its device, whichever session sent it (CORE-074).
  - use: refused
    with:
      command: { to: $gated, input: $gated.input, permit_id: $theirs.permit_id, session_id: $bystander.session_id }
      codes: $invalid
  - { use: permitted, with: { command: $asked }, as: renewed }
  - { use: unhindered, with: { command: $renewed } }

  # The catalogue's e-stop takes the same path (CORE-074).
  - let:
      stops: $list($bindings[capability_id = 'cap.motion.estop.v1' and runnable and device_id in $list($stoppable.device_id)])
      other?: >-
        $bindings[
          device_id in $list($stops.device_id) and mode = 'simulated' and gated and actuates and runnable
          and operator_required = [] and $not(stop or safe_state or hook)
        ][0]
  - if: $exists($other)
    then:
      - { pick: "$stops[device_id = $other.device_id]", as: bound }
      - { use: permitted, with: { command: { to: $other, input: $other.input } }, as: allowed }
      - finally:
          - { use: recovered, with: { of: $other } }
      - command: { to: $bound, input: $bound.input }
      - { use: engaged, with: { of: $other }, as: stopped }
      - { when: $stopped, use: released, with: { of: $other } }
      - { use: reenabled, with: { of: $other } }
      - { use: refused, with: { command: $allowed, codes: $invalid } }

detail: "{{ $gated.capability_id }} needed a new permit after a close, and after an e-stop"
mhs_code: MHS.SAFETY.PERMIT_INVALID

catches:
  a permit survives the e-stop:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id) and 'mhs.safety.reset' in $list($history.request.method)
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][2].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
  a closed session can still use its permit:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.*
    rules:
      - on: mhs.session.close
        request: { method: mhs.session.heartbeat }
  the e-stop spares the permits of other sessions:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $request.params.permit_id = $history[request.method = 'mhs.safety.permit'][3].response.result.permit_id
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][3].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
  the catalogue's e-stop spares the permits:
    subject: bench
    fails: the receipt is a refusal
    rules:
      - when: $request.params.capability_id = 'cap.motion.estop.v1'
        request: { params.capability_id: cap.motion.stop.v1, params.input: {} }
