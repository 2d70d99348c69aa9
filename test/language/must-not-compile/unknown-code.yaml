id: TRY-012
name: unknown code
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, may_fail_with: [MHS.SESSION.UNKNWON] }
