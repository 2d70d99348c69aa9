id: TRY-012
name: broken guard of a step
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
  - { read: $primary, when: $r.revision }
assertions:
  it holds: $r.revision = 0
