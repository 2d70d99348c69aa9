id: TRY-031
name: name outside its branch
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - if: $run.in_process
    then:
      - { read: $primary, as: r }
assertions:
  it holds: $r.revision = 0
