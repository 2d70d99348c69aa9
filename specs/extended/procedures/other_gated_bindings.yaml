# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: other_gated_bindings
name: gives the other bindings, on any device of the same mode, that a permit would let run
takes: [than]

steps:
  - let:
      others: >-
        $list($bindings[
          gated and actuates and runnable and operator_required = [] and $not(stop or safe_state or hook)
          and mode = $than.mode and $not(device_id = $than.device_id and position = $than.position)
        ])

gives: $others
