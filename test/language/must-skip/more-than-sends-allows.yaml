id: TRY-007
name: more than sends allows
level: CL2
group: OP
sends: inert
spec_ref: [PROTO-001]
required: true

steps:
  - command: { to: $probe, input: $probe.input }
assertions:
  it holds: $run.in_process
