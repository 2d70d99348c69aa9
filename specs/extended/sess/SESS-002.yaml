# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-002
name: no device opens a session in any mode but its own
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [SESS-002]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - open_session: $device
        may_fail_with: [MHS.SAFETY.APPROVAL_REQUIRED]
        as: own
        assert:
          a session has the device's mode:
            when: $step.own.outcome != 'error'
            that: $own.mode = $device.mode
      - for_each: $missing(['hardware', 'simulated', 'hybrid', 'replay'], [$device.mode])
        each: mode
        label: "{{ $mode }}"
        steps:
          # Such a request also lacks an approval (SESS-003, SESS-012), and the text does not say which fault is named.
          - if: $mode = 'hardware' and ($device.safety.risk_class = 'R3' or ($device.access.requires_human_present ?? false))
            then:
              - open_session: { to: $device, mode: $mode }
                fails_with: [MHS.SESSION.MODE_MISMATCH, MHS.SAFETY.APPROVAL_REQUIRED]
            else:
              - open_session: { to: $device, mode: $mode }
                fails_with: [MHS.SESSION.MODE_MISMATCH]

detail: "{{ $count($devices) }} device(s) refused the three other modes"
mhs_code: MHS.SESSION.MODE_MISMATCH

catches:
  a simulator stands in for a hybrid:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH
    rules:
      - when: $request.params.mode = 'hybrid'
        request: { params.mode: simulated }
  only the first device checks the mode:
    subject: lab
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH
    rules:
      - when: $endsWith($request.params.device_ids[0], 'sample-mover')
        request: { params.mode: simulated }
