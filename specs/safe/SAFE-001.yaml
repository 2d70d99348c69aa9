# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-001
name: the safety status shows risk, e-stop, interlocks and safe state, without a session
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-001]
required: true

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.safety.status
        to: $device
        omit: [session_id]
        as: status
        assert:
          it gives the risk class: $status.risk_class in ['R0', 'R1', 'R2', 'R3']
          it says whether the e-stop is engaged: $type($status.estop.engaged) = 'boolean'
          it gives the safe state: $type($status.safe_state) = 'object'
          each interlock has an id and a state: >-
            $type($status.interlocks) = 'array'
            and $all($status.interlocks.(id != '' and state in ['closed', 'open', 'unknown']))

detail: "{{ $count($devices) }} device(s) give their safety status"

catches:
  the status needs a session:
    subject: conveyor
    fails: mhs.safety.status is answered without an error
    rules:
      - on: mhs.safety.status
        request: { method: mhs.session.heartbeat }
  an interlock has a state of its own invention:
    subject: conveyor
    fails: each interlock has an id and a state
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].state": ok }
  the last device keeps its e-stop to itself:
    subject: lab
    fails: it says whether the e-stop is engaged
    rules:
      - on: mhs.safety.status
        when: $endsWith($request.params.device_id, 'sample-mover')
        response: { result.estop.engaged: unknown }
  risk, e-stop and safe state are given in prose:
    subject: conveyor
    fails: it gives the risk class
    rules:
      - on: mhs.safety.status
        response: { result.risk_class: low, result.estop.engaged: released, result.safe_state: stopped }
