id: TRY-009
name: asserted only in cleanup
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - finally:
      - read: $primary
        as: r
        assert:
          it holds: $r.revision >= 0
