id: TRY-015
name: broken required
level: CL2
group: OP
sends: nothing
spec_ref: [PROTO-001]
required: $hello.missing = 1
