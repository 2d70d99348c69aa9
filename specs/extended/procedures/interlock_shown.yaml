# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: interlock_shown
name: the state that the safety status gives for an interlock, once it is the one `wanted` or a second has passed
takes: [interlock, wanted]

steps:
  - poll: { call: mhs.safety.status, params: { device_id: $interlock.device_id }, omit: [session_id] }
    until: ($status.interlocks[id = $interlock.id][0].state ?? null) = $wanted
    within_ms: 1000
    as: status

gives: $status.interlocks[id = $interlock.id][0].state ?? null
