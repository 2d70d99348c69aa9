# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-012
name: hardware that needs a human present wants an approval for each session anew
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SESS-012]
required: false

steps:
  - pick_all: $devices[mode = 'hardware' and (access.requires_human_present ?? false)]
    as: attended
    needs: a hardware device that requires a human to be present
  - for_each: $attended
    each: device
    label: "{{ $device.device_id }}"
    steps:
      # The rule names no code. The approved session below shows that it was the approval that was lacking.
      - open_session: { to: $device, approvals: [] }
        fails_with: &refusals [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
      - { open_session: $device, omit: [approvals], fails_with: *refusals }
      - let: { unattended: "$list($devices[mode = 'hardware' and $not(access.requires_human_present ?? false)].device_id)" }
      # Nor as the second device of a session.
      - when: $unattended != []
        open_session: { to: $device, device_ids: ["$unattended[0]", $device.device_id], approvals: [] }
        fails_with: [MHS.*]
      - if: $run.has_approvals
        then:
          - { open_session: $device, may_fail_with: [MHS.SAFETY.*, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED], as: approved }
          - when: $step.approved.outcome = 'error'
            untested: whether an approved session lets later ones in
            remedy: pass approvals that the endpoint accepts with --approvals
          - open_session: { to: $device, approvals: [] }
            fails_with: *refusals
        else:
          - untested: whether an approved session lets later ones in
            remedy: pass the operator's approvals with --approvals

detail: "{{ $count($attended) }} device(s) refused a session without an approval, also beside an approved one"

catches:
  nobody has to be there:
    subject: { reference: arm, allow_actuation: true, manifest: { mode: hardware, access.requires_human_present: true } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.* or MHS.SESSION.CAPABILITY_NOT_GRANTED
    really: { access: null }
  whoever approved the last session is taken to be still there:
    subject: { reference: arm, allow_actuation: true, manifest: { mode: hardware, access.requires_human_present: true } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.* or MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.session.open
        when: $count($history[-1].request.params.approvals) > 0
        request: { params.approvals: "$history[-1].request.params.approvals" }
  only the first device of a session is asked whether it needs anyone:
    subject: { reference: lab, device: 1, allow_actuation: true, manifest: { mode: hardware, access.requires_human_present: true } }
    fails: mhs.session.open is refused with MHS.*
    rules:
      - { on: mhs.devices.list, response: { "result.devices[0].mode": hardware } }
      - when: $count($request.params.device_ids) = 2
        request: { params.device_ids: ["$request.params.device_ids[0]"], params.mode: simulated, params.capabilities: [] }
  approvals are checked only when the member is there:
    subject: { reference: arm, allow_actuation: true, manifest: { mode: hardware, access.requires_human_present: true } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.* or MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.session.open
        when: $not($exists($request.params.approvals))
        response: { error: null, result: { session_id: mhs_s_unattended, mode: hardware, granted: [] } }
