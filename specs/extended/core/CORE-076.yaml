# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-076
name: an e-stop stops the device that it means, and none if it names one that does not exist
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - needs:
      no device that a stray e-stop would leave stopped: $count($simulators) = $count($list($devices[mode != 'replay']))
  - let: { target: "$simulators[-1]" }
  - let: { absent: { to: $target, device_id: "$target.device_id & '-mhs-conformance-absent'" } }
  - { estop: $absent, omit: [session_id], fails_with: [MHS.DEVICE.UNKNOWN] }
  # Nor does the session's device stand in for it.
  - { estop: $absent, fails_with: [MHS.DEVICE.UNKNOWN] }
  - for_each: $simulators
    each: simulator
    steps:
      - use: engaged
        with: { of: $simulator }
        as: stray
        assert:
          an unknown id stops nothing: $not($stray)
  - { estop: $target, omit: [device_id] }
  - for_each: $simulators
    each: simulator
    label: "{{ $simulator.device_id }}"
    steps:
      - use: engaged
        with: { of: $simulator }
        as: latched
        assert:
          without an id, it stops the device of its session alone: $latched = ($simulator.device_id = $target.device_id)
  - { use: recovered, with: { of: $target } }
  - { estop: $target, omit: [session_id] }
  - for_each: $simulators
    each: simulator
    label: "{{ $simulator.device_id }}"
    steps:
      - use: engaged
        with: { of: $simulator }
        as: latched
        assert:
          without a session, it stops the device that it names alone: $latched = ($simulator.device_id = $target.device_id)
  - if: $count($simulators) > 1
    then:
      - { use: recovered, with: { of: $target } }
      - { prepare: mhs.safety.estop, to: "$simulators[0]", as: foreign }
      - { estop: { to: $target, session_id: $foreign.params.session_id } }
      - { use: engaged, with: { of: $target }, as: named }
      - use: engaged
        with: { of: "$simulators[0]" }
        as: unnamed
        assert:
          in the session of another device, it stops the one that it names alone: $named and $not($unnamed)

detail: of {{ $count($simulators) }} device(s), only the one that was meant was stopped

catches:
  an unknown id is taken for the first device:
    subject: lab
    fails: mhs.safety.estop is refused with MHS.DEVICE.UNKNOWN
    rules:
      - { on: mhs.safety.estop, request: { params.device_id: "$history[0].response.result.devices[0].device_id" } }
  it stops all, and says that it has not:
    subject: lab
    fails: an unknown id stops nothing
    rules:
      - { on: mhs.safety.estop, send: [{ method: mhs.safety.estop, params: {} }] }
  the session is ignored:
    subject: lab
    fails: without an id, it stops the device of its session alone
    rules:
      - { on: mhs.safety.estop, when: $exists($request.params.session_id), request: { params.session_id: null } }
  a stop without a session reaches every device:
    subject: lab
    fails: without a session, it stops the device that it names alone
    rules:
      - on: mhs.safety.estop
        when: $not($exists($request.params.session_id) or $endsWith($request.params.device_id, 'absent'))
        request: { params.device_id: null }
  the session counts for more than the name:
    subject: lab
    fails: in the session of another device, it stops the one that it names alone
    rules:
      - on: mhs.safety.estop
        when: $exists($request.params.session_id) and $not($endsWith($request.params.device_id, 'absent'))
        request: { params.device_id: null }
  an unknown id is taken for the session's device:
    subject: lab
    fails: mhs.safety.estop is refused with MHS.DEVICE.UNKNOWN
    rules:
      - { on: mhs.safety.estop, when: $exists($request.params.session_id), request: { params.device_id: null } }
