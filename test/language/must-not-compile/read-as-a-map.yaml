id: TRY-023
name: read as a map
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

let:
  choices:
    - $run.in_process ? 1 : 2
