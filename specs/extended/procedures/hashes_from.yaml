# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: hashes_from
name: in one session, restores a snapshot, seeds a seeded device and sends two inputs, each after a pause; gives the state hashes
takes: [start, action, session_id, pause_ms]

steps:
  - let:
      determinism: $action.device.fidelity.determinism
      seed_class: >-
        $value(($determinism.seed_control ?? null) = 'reset_required' ? 'cap.world.reset.v1' : 'cap.world.seed.v1')
  - call: mhs.restore
    to: $action
    params: { session_id: $session_id, snapshot: $start }
    as: restore
    assert:
      the restore completes: $restore.status = 'completed'
  - if: $determinism.kind = 'seeded'
    then:
      - pick: $bindings[device_id = $action.device_id and capability_id = $seed_class and $not(gated)]
        as: seeder
        needs: a binding that sets the seed and needs no permit
      - use: completed
        with: { command: { to: $seeder, input: "$set($seeder.input ?? {}, 'seed', 42)", session_id: $session_id } }
  - for_each: [$action.input, $action.alternate ?? $action.input]
    each: input
    steps:
      - { wait: $pause_ms }
      - { use: completed, with: { command: { to: $action, input: $input, session_id: $session_id } } }
      - { call: mhs.snapshot, to: $action, params: { session_id: $session_id }, as: reached }
    gives: $reached.state_hash
    as: hashes

gives: $hashes
