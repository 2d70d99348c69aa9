# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: engaged
name: whether a binding's device reports its e-stop as engaged
takes: [of]

steps:
  - { call: mhs.safety.status, to: $of, as: status }

gives: $status.estop.engaged ?? $status.estop_engaged
