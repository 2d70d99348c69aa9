id: TRY-012
name: note on a false remark
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

assertions:
  it holds: $run.in_process
  there are two devices:
    that: $count($devices) = 2
    else: note
