id: TRY-027
name: failure that is never awaited
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - start: { read: { to: $primary, resource_id: absent } }
assertions:
  it holds: $run.in_process
