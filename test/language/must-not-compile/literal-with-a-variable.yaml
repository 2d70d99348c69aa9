id: TRY-027
name: literal with a variable
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

let:
  greeting: hello $hello
