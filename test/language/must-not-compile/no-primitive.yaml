id: TRY-006
name: no primitive
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - as: nothing
