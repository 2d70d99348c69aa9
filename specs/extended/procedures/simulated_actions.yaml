# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: simulated_actions
name: gives one binding of each simulated device that can simply be commanded; the probe, on its device
takes: []

steps:
  - let:
      # A restore refills no budget, and a reset would hide what came before it.
      usable: >-
        $list($bindings[
          mode = 'simulated' and eligible and runnable and cumulative = [] and $not(long_running)
          and $not(capability_id in ['cap.world.reset.v1', 'cap.world.seed.v1'])
        ])
      ranked: $append($list($usable[device_id = $primary.device_id and position = $primary.position]), $usable)
  - needs:
      a simulated device with a binding that takes a valid input and needs no permit: $count($usable) > 0

gives: $list($map($distinct($list($usable.device_id)), function($id) { $ranked[device_id = $id][0] }))
