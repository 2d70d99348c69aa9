id: TRY-002
name: misspelt primitive
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - reed: $primary
