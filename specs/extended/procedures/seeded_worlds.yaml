# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: seeded_worlds
name: gives, for each seeded simulation, the `seeder` that sets its seed and the `actions` that may draw on it
takes: []

steps:
  - let:
      seeded: $list($bindings[mode = 'simulated' and (device.fidelity.determinism.kind ?? null) = 'seeded'])
      seeders: >-
        $list($seeded[
          (capability_id = 'cap.world.reset.v1' and $exists(merged_schema.properties.seed))
          or (capability_id = 'cap.world.seed.v1' and (device.fidelity.determinism.seed_control ?? null) = 'parameter')
        ])
      drawing: >-
        $list($seeded[
          eligible and runnable and cumulative = [] and $not(long_running)
          and $not(capability_id in ['cap.world.reset.v1', 'cap.world.seed.v1'])
          and (capability_id = 'cap.world.step.v1' or (declared.determinism ?? class.determinism ?? null) = 'seeded')
        ])
  - pick_all: >-
      $map($seeders, function($seeder) {
        { 'seeder': $seeder, 'actions': $list($drawing[device_id = $seeder.device_id]) }
      })[actions != [] or seeder.capability_id = 'cap.world.reset.v1']
    as: worlds
    needs: a seeded simulation with a reset, or with a seed class and a command that draws on it

gives: $worlds
