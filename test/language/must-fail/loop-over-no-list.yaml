id: TRY-023
name: loop over no list
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - for_each: $hello.mhs_version
    each: letter
    steps: []
