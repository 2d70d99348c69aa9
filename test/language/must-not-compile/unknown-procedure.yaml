id: TRY-013
name: unknown procedure
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - use: refsued
