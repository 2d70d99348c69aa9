id: TRY-003
name: misspelt parameter
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - command: { to: $probe, inptu: {} }
