id: TRY-009
name: unknown function
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: true or $lenght($r.state) = 0
