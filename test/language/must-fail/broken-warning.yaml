id: TRY-016
name: broken warning
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it is advised:
    that: $r.missing = 1
    else: warn
