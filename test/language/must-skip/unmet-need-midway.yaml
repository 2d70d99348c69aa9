id: TRY-005
name: unmet need midway
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - assert:
      it holds: $run.in_process
  - needs:
      a wire:
        that: $not($run.in_process)
        remedy: use {{ 'HT' & 'TP' }}
