id: TRY-003
name: text against number
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $r.revision = '0'
