id: TRY-003
name: declared error is an assertion
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, omit: [deadline_ms], fails_with: [MHS.PROTOCOL.DEADLINE_INVALID], as: refusal }
detail: "code {{ $refusal.code }}"
