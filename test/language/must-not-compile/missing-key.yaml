id: TRY-007
name: missing key
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - for_each: $devices
    steps: []
