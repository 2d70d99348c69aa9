id: TRY-025
name: failed cleanup
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - finally:
      - read: { to: $primary, resource_id: absent }
assertions:
  it holds: $run.in_process
