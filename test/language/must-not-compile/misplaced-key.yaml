id: TRY-004
name: misplaced key
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { wait: 1, fails_with: [MHS.*] }
