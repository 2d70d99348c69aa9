id: TRY-019
name: duplicate id
level: CL2
group: OP
sends: nothing
spec_ref: [PROTO-001]
required: true
