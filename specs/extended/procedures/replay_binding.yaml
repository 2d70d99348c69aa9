# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: replay_binding
name: gives a binding of the first replay device; never its e-stop, which is served in every mode
takes: []

steps:
  - let: { replayed: "$list($bindings[mode = 'replay' and capability_id != 'cap.motion.estop.v1'])" }
  - needs:
      a replay device: $count($replayed) > 0

gives: $replayed[actuates][0] ?? $replayed[0]
