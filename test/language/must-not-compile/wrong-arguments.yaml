id: TRY-014
name: wrong arguments
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { use: refused, with: { comand: {}, codes: [] } }
