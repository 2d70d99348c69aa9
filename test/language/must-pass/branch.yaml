id: TRY-005
name: branch
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - if: $run.in_process
    then:
      - note: then
    else:
      - note: else
assertions:
  it holds: $run.in_process
