id: TRY-008
name: misspelt field in a filter
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $count($list($devices[run_mode = 'hardware'])) = 0
