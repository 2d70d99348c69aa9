id: TRY-020
name: declared error that does not come
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, fails_with: [MHS.RESOURCE.UNKNOWN] }
