id: TRY-008
name: start and await
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - inject: { fault: delay, to: $probe, ms: 60000 }
    steps:
      - { start: { command: { to: $probe, input: $probe.input } }, as: pending }
      - poll: { call: mhs.operations.list, params: { state: running } }
        until: $count($listed.operations) > 0
        within_ms: 30000
        as: listed
  - { await: $pending, as: receipt }
assertions:
  it ran meanwhile: $count($listed.operations) = 1
  it then completed: $step.receipt.outcome = 'completed'
