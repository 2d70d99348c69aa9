id: TRY-014
name: broken need
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

needs:
  a thing: $hello.missing = 1
