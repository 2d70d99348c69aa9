id: TRY-033
name: poll of a command
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - poll: { command: $probe }
    until: $run.in_process
