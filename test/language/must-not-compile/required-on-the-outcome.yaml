id: TRY-035
name: required on the outcome
level: CL2
group: OP
sends: nothing
spec_ref: [PROTO-001]
required: $r.revision = 0

steps:
  - { read: $primary, as: r }
