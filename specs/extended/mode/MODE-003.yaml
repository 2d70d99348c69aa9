# yaml-language-server: $schema=../../schemas/spec.schema.json
id: MODE-003
name: a device refuses sessions in the other modes, and keeps its own
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [MODE-003, MODE-002, CORE-110]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - for_each: $missing(['hardware', 'simulated', 'hybrid', 'replay'], [$device.mode])
        each: other
        label: "after asking for {{ $other }}"
        steps:
          - open_session: { to: $device, mode: $other }
            fails_with: [MHS.SESSION.MODE_MISMATCH, MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*]
            as: refusal
            assert:
              where no hardware is in question, the reason is the mismatch:
                when: $missing([$device.mode, $other], ['simulated', 'replay']) = []
                that: $step.refusal.mhs_code = 'MHS.SESSION.MODE_MISMATCH'
          - call: mhs.devices.get
            to: $device
            params: { include_state: false }
            as: fetched
            assert:
              # Only a reload of the manifest may change it, and nothing here asks for one.
              it has the mode that it had at discovery: $fetched.mode = $device.mode

detail: "{{ $count($devices) }} device(s) kept their mode"

catches:
  asking for hardware switches the simulator over:
    subject: conveyor
    fails: it has the mode that it had at discovery
    rules:
      - on: mhs.devices.get
        when: $any($history.((request.params.mode ?? '') = 'hardware'))
        response: { result.mode: hardware, result.instance_id: $ulid() }
  a simulator grants a session as a replay:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH or MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.*
    rules:
      - when: $request.params.mode = 'replay'
        request: { params.mode: simulated }
  another mode is refused as forbidden:
    subject: conveyor
    fails: where no hardware is in question, the reason is the mismatch
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.MODE_MISMATCH'
        response: { error.code: -32012, error.data.mhs_code: MHS.AUTH.FORBIDDEN }
