id: TRY-021
name: cut at a comment
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $r.revision = 0 # and $r.state = 1
