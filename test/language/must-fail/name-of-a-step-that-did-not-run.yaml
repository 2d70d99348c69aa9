id: TRY-018
name: name of a step that did not run
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, when: $not($run.in_process), as: r }
assertions:
  it holds: $r.revision != 7
