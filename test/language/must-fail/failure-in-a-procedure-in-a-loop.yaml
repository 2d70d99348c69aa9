id: TRY-024
name: failure in a procedure in a loop
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - for_each: [1]
    each: ticks
    label: "{{ $ticks }} tick"
    steps:
      - use: carried_out
        with: { command: { to: $probe, input: { ticks: $ticks - 1 } } }
