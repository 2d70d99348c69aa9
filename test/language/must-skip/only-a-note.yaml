id: TRY-003
name: only a note
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds:
    that: $r.revision = 0
    else: note
