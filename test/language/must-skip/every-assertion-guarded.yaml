id: TRY-002
name: every assertion guarded
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds:
    when: $not($run.in_process)
    that: $r.revision = 0
