id: TRY-028
name: unclosed placeholder
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

detail: "at {{ $hello.endpoint_id"
