id: TRY-021
name: another error than declared
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - read: { to: $primary, resource_id: absent }
    fails_with: [MHS.SESSION.*]
