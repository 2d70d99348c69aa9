id: TRY-004
name: unmet need
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

needs:
  a second device: $count($devices) > 1
assertions:
  it holds: $run.in_process
