id: TRY-011
name: unknown step
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $step.q.outcome = 'result'
