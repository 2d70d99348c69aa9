id: TRY-037
name: catch of no sentence
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: $r.revision = 0
catches:
  wrong:
    subject: conveyor
    fails: it hold
    rules:
      - when: $response.id = 1
        request: { 'params..x': 1 }
