id: TRY-022
name: cut at a comma
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - let: { both: $append([1], [2]) }
