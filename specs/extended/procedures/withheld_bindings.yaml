# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: withheld_bindings
name: the other bindings of a binding's device that have a valid input, stops aside; skips without one
takes: [granted]

steps:
  - pick_all: >-
      $bindings[
        device_id = $granted.device_id and capability_id != $granted.capability_id and runnable
        and $not(stop or safe_state or hook)
      ]
    as: others
    needs: a second class on the device, to leave out of the grant

gives: $others
