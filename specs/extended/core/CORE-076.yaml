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
  - estop: { to: $target, device_id: "$target.device_id & '-mhs-conformance-absent'" }
    omit: [session_id]
    fails_with: [MHS.DEVICE.UNKNOWN]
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
