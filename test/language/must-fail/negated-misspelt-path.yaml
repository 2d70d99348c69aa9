id: TRY-006
name: negated misspelt path
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $not($r.the_state.tick = 7)
