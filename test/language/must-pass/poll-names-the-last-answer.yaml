id: TRY-009
name: poll names the last answer
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { poll: { read: $primary }, until: $last.revision < 0, within_ms: 5, as: last }
assertions:
  it holds: $last.revision >= 0
