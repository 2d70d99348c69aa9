# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: simulated_actions
name: gives one binding of each simulated device that can simply be commanded; the probe, on its device
takes: []

steps:
  # A restore refills no budget, and a reset would hide what came before it.
  - pick_all: >-
      $bindings[
        mode = 'simulated' and eligible and runnable and cumulative = [] and $not(long_running)
        and $not(capability_id in ['cap.world.reset.v1', 'cap.world.seed.v1'])
      ]
    as: usable
    needs: a simulated device with a binding that takes a valid input and needs no permit
  - let:
      ranked: $append($list($usable[device_id = $primary.device_id and position = $primary.position]), $usable)

gives: $list($map($distinct($list($usable.device_id)), function($id) { $ranked[device_id = $id][0] }))
