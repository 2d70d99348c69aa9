id: TRY-022
name: empty loop
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - for_each: $list($devices[mode = 'hardware'])
    each: device
    steps: []
