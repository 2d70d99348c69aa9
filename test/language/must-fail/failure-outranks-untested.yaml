id: TRY-026
name: failure outranks untested
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - untested: one side
assertions:
  it holds: $not($run.in_process)
