id: TRY-001
name: misspelt key
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
asertions:
  it holds: $r.revision = 0
