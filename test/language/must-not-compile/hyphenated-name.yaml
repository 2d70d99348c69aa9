id: TRY-017
name: hyphenated name
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $exists($r.x-mhs-unit)
