id: TRY-032
name: exceeds sends
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - estop: $primary
  - { use: recovered, with: { of: $primary } }
