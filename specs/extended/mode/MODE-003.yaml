# yaml-language-server: $schema=../../schemas/spec.schema.json
id: MODE-003
name: a device keeps its mode when sessions ask for the others
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [MODE-003]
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
          - open_session: { to: $device, mode: $other, ttl_s: 60 }
            may_fail_with: [MHS.SESSION.MODE_MISMATCH, MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*]
          - call: mhs.devices.get
            to: $device
            params: { include_state: false }
            as: fetched
            assert:
              it has the mode that it had at discovery, or is a new instance: >-
                $fetched.mode = $device.mode or $fetched.instance_id != $device.instance_id

detail: "{{ $count($devices) }} device(s) kept their mode"

catches:
  asking for hardware switches the simulator over:
    subject: conveyor
    fails: it has the mode that it had at discovery, or is a new instance
    rules:
      - on: mhs.devices.get
        when: $any($history.((request.params.mode ?? '') = 'hardware'))
        response: { result.mode: hardware }
