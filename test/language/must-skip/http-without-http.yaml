id: TRY-008
name: http without http
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - frame: { method: GET, path: /.well-known/mhs.json }
assertions:
  it holds: $run.in_process
