# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: interlock_reads
name: the state that the safety status gives for an interlock; null if it is not listed
takes: [interlock]

steps:
  - { call: mhs.safety.status, params: { device_id: $interlock.device_id }, omit: [session_id], as: status }

gives: $status.interlocks[id = $interlock.id][0].state ?? null
