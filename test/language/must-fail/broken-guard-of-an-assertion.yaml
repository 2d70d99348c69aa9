id: TRY-013
name: broken guard of an assertion
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $r.revision = 0
  it is guarded:
    when: $r.missing
    that: $r.revision = 0
