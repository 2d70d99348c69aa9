# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: hashes_from
name: in one session, restores a snapshot, seeds a seeded device and sends two inputs, each after a pause; gives the state hashes
takes: [start, action, session_id, pause_ms]

steps:
  - let: { determinism: $action.device.fidelity.determinism }
  - { call: mhs.restore, to: $action, params: { session_id: $session_id, snapshot: $start }, as: restore }
  - needs:
      a device that can be put back where it started: $restore.status = 'completed'
  - if: $determinism.kind = 'seeded'
    then:
      - let:
          control: $determinism.seed_control ?? 'none'
          seeders: $list($bindings[device_id = $action.device_id and $not(gated) and $exists(merged_schema.properties.seed)])
      # A seed that is a parameter may be one of the reset only.
      - pick: >-
          $append(
            $list($seeders[$control = 'parameter' and capability_id = 'cap.world.seed.v1']),
            $list($seeders[$control != 'none' and capability_id = 'cap.world.reset.v1'])
          )
        as: seeder
        needs: a binding that sets the seed as the device declares, and needs no permit
      - { use: seed_command, with: { seeder: $seeder, seed: 42 }, as: seeding }
      - { use: completed, with: { command: "$set($seeding, 'session_id', $session_id)" } }
  - for_each: [$action.input, $action.alternate ?? $action.input]
    each: input
    steps:
      - { wait: $pause_ms }
      - { use: completed, with: { command: { to: $action, input: $input, session_id: $session_id } } }
      - { call: mhs.snapshot, to: $action, params: { session_id: $session_id }, as: reached }
    gives: $reached.state_hash
    as: hashes

gives: $hashes
