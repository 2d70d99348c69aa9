id: TRY-006
name: something untested
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { untested: one side, remedy: add a fixture }
assertions:
  it holds: $run.in_process
