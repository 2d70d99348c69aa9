id: TRY-029
name: name bound twice
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
  - { read: $primary, as: r }
