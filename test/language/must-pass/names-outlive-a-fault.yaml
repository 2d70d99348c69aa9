id: TRY-007
name: names outlive a fault
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - inject: { fault: raise, to: $probe }
    steps:
      - { command: { to: $probe, input: $probe.input }, as: during }
  - { command: { to: $probe, input: $probe.input }, as: later }
assertions:
  the fault was held: $during.status = 'failed'
  and lifted: $later.status = 'completed'
