id: TRY-005
name: two primitives
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - read: $primary
    wait: 1
