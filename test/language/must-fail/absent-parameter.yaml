id: TRY-017
name: absent parameter
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - command: { to: $probe, input: $hello.input }
