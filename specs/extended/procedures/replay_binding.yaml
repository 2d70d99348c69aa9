# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: replay_binding
name: gives a binding of the first replay device; never its e-stop, which is served in every mode
takes: []

steps:
  - pick_all: $bindings[mode = 'replay' and capability_id != 'cap.motion.estop.v1']
    as: replayed
    needs: a replay device

gives: $replayed[actuates][0] ?? $replayed[0]
