id: TRY-006
name: cleanup runs in reverse
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - finally: [note: registered first]
  - finally: [note: registered second]
assertions:
  it holds: $run.in_process
