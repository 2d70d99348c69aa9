id: TRY-010
name: list against a scalar
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $bindings.capability_id != 'cap.world.step.v1'
