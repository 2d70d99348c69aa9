id: TRY-007
name: count of a misspelt path
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $count($r.errors) = 0
