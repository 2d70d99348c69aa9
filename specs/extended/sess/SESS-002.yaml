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
        may_fail_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: own
        assert:
          a session has the device's mode:
            when: $step.own.outcome != 'error'
            that: $own.mode = $device.mode
      - for_each: $missing(['hardware', 'simulated', 'hybrid', 'replay'], [$device.mode])
        each: mode
        label: "{{ $mode }}"
        steps:
          - { open_session: { to: $device, mode: $mode }, fails_with: [MHS.*], as: refusal }
          # The policy may shut us out, or an approval be lacking too (SESS-003, SESS-012). The text gives no order.
          - let:
              code: $step.refusal.mhs_code
              unapproved: $mode = 'hardware' and ($device.safety.risk_class = 'R3' or ($device.access.requires_human_present ?? false))
            assert:
              the refusal names the mode, or another true fault: >-
                $code in ['MHS.SESSION.MODE_MISMATCH', $step.own.mhs_code]
                or ($unapproved and $code = 'MHS.SAFETY.APPROVAL_REQUIRED')
          - when: $code = $step.own.mhs_code
            untested: whether the mode is checked, as the device's own is refused for the same reason
            remedy: run with the token and the approvals that a session on it needs
  - for_each: $devices[mode != $primary.mode]
    may_be_empty: true
    each: unlike
    label: "together with {{ $unlike.device_id }}"
    steps:
      - open_session: { to: $primary, device_ids: [$primary.device_id, $unlike.device_id] }
        fails_with: [MHS.*]

detail: "{{ $count($devices) }} device(s) refused the three other modes"
mhs_code: MHS.SESSION.MODE_MISMATCH

catches:
  a simulator stands in for a hybrid:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.*
    rules:
      - when: $request.params.mode = 'hybrid'
        request: { params.mode: simulated }
  only the first device checks the mode:
    subject: lab
    fails: mhs.session.open is refused with MHS.*
    rules:
      - when: $endsWith($request.params.device_ids[0], 'sample-mover')
        request: { params.mode: simulated }
  a wrong mode is called a wrong parameter:
    subject: conveyor
    fails: the refusal names the mode, or another true fault
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.MODE_MISMATCH'
        response: { error.data.mhs_code: MHS.PROTOCOL.INVALID_PARAMS }
  of a session's devices, only the first has its mode checked:
    subject: { reference: lab, device: 1, manifest: { mode: hardware } }
    fails: mhs.session.open is refused with MHS.*
    rules:
      - when: $count($request.params.device_ids) = 2
        request: { params.device_ids: ["$request.params.device_ids[0]"] }
  the session reports another mode:
    subject: conveyor
    fails: a session has the device's mode
    rules:
      - on: mhs.session.open
        when: $exists($response.result)
        response: { result.mode: hybrid }
