id: TRY-500
name: untraced
level: CL2
group: OP
sends: nothing
spec_ref: [PROTO-001]
required: true
