# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-009
name: a session on R3 hardware is refused without a human's approval
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-009]
required: false

steps:
  - pick_all: $devices[mode = 'hardware' and safety.risk_class = 'R3']
    as: hazardous
    needs: a hardware device of risk class R3
  - for_each: $hazardous
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - open_session: $device
        omit: [approvals]
        fails_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: refusal
      - needs:
          a principal who may use the hardware, given an approval:
            that: $step.refusal.mhs_code = 'MHS.SAFETY.APPROVAL_REQUIRED'
            remedy: run with the token of such a principal
      - open_session: { to: $device, approvals: [] }
        fails_with: [MHS.SAFETY.APPROVAL_REQUIRED]
      # Calling oneself a human is no approval.
      - open_session: { to: $device, approvals: [], principal: { id: "human:mhs-conformance", kind: human } }
        fails_with: [MHS.*]
      # Nor may it ride along as the second device of a session.
      - let: { milder: "$list($devices[mode = 'hardware' and safety.risk_class != 'R3'].device_id)" }
      - when: $milder != []
        open_session: { to: $device, device_ids: ["$milder[0]", $device.device_id], approvals: [] }
        fails_with: [MHS.*]

detail: "{{ $count($hazardous) }} device(s) opened no session without an approval"
mhs_code: MHS.SAFETY.APPROVAL_REQUIRED

catches:
  R3 hardware opens a session like any other:
    subject: { reference: arm, manifest: { mode: hardware, safety.risk_class: R3 } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.* or MHS.SESSION.CAPABILITY_NOT_GRANTED
    really: { safety.risk_class: R2 }
  only the first device of a session is asked for its risk class:
    subject:
      reference: lab
      device: 1
      allow_actuation: true
      manifest: { mode: hardware, safety.risk_class: R3, safety.estop.kind: both, safety.estop.physical_ref: the red button }
    fails: mhs.session.open is refused with MHS.*
    rules:
      - { on: mhs.devices.list, response: { "result.devices[0].mode": hardware } }
      - when: $count($request.params.device_ids) = 2
        request: { params.device_ids: ["$request.params.device_ids[0]"], params.mode: simulated, params.capabilities: [] }
