id: TRY-036
name: bad header
level: CL9
group: OPS
sends: nothing
spec_ref: [PROTO-999]
required: true
after: [TRY-900]
