id: TRY-009
name: or of a text
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $r.resource_id = 'bad' or $r.resource_id
