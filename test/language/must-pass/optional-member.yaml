id: TRY-002
name: optional member
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - command: { to: $probe, input: $probe.input, permit_id?: $hello.missing }
    as: receipt
assertions:
  it is left out: $not($exists($step.receipt.params.permit_id))
  the rest is supplied: $startsWith($step.receipt.params.session_id, 'mhs_s_')
  the outcome is the status: $step.receipt.outcome = 'completed' and $step.receipt.mhs_code = null
  the call is recorded: $list($step.receipt.bridge_calls.capability_id) = ['cap.world.step.v1']
