id: TRY-019
name: undeclared error
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - read: { to: $primary, resource_id: absent }
