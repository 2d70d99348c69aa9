# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-012
name: setting a seed and resetting both report the seed, also one that nobody gave
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-012]
required: false

steps:
  - pick_all: $bindings[mode = 'simulated' and capability_id in ['cap.world.seed.v1', 'cap.world.reset.v1'] and runnable]
    as: seeders
    needs: a simulated device that binds cap.world.seed.v1 or cap.world.reset.v1
  - for_each: $seeders
    each: seeder
    label: "{{ $seeder.capability_id }} of {{ $seeder.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $seeder } }
      - let:
          takes_seed: $exists($seeder.merged_schema.properties.seed)
          limit: $seeder.limits.seed ?? {}
          # 0 is easily mistaken for no seed.
          takes_zero: >-
            $checkValue($seeder.merged_schema, $set($seeder.input, 'seed', 0)).valid and ($limit.min ?? 0) <= 0 and 0 in ($limit.allowed ?? [0])
      - when: $takes_seed
        for_each: "$value($takes_zero ? [0, 11] : [11])"
        each: seed
        steps:
          - use: seeded_with
            with: { seeder: $seeder, seed: $seed }
            as: given
            assert:
              the output echoes the seed: ($given.output.seed ?? null) = $seed
      - if: >-
          $not('seed' in ($seeder.merged_schema.required ?? []))
          and ($seeder.device.fidelity.determinism.seed_control ?? null) != 'reset_required'
        then:
          - let:
              repeatable: >-
                $takes_seed and $seeder.stands_still and ($seeder.device.fidelity.snapshot_restore ?? false)
                and ($seeder.device.fidelity.determinism.seed_control ?? null) != 'none'
                and ($seeder.device.fidelity.clock ?? 'lockstep') = 'lockstep' and $not($seeder.device_id in $list($run.moving.device_id))
          - { when: $repeatable, call: mhs.snapshot, to: $seeder, as: start }
          - { use: seed_command, with: { seeder: $seeder, seed: null }, as: seedless }
          - use: completed
            with: { command: $seedless }
            as: defaulted
            assert:
              without a seed, the output reports the default: $isInteger($defaulted.output.seed ?? null)
          # A larger seed cannot be sent back exactly.
          - if: $repeatable and $defaulted.output.seed < 9007199254740991
            then:
              - { use: seedless_digest, with: { of: $seeder }, as: by_default }
              - { use: restored_to, with: { of: $seeder, snapshot: $start } }
              - { use: seeded_with, with: { seeder: $seeder, seed: $defaulted.output.seed } }
              - use: seedless_digest
                with: { of: $seeder }
                as: by_seed
                assert:
                  the reported seed is the one that was used: $by_seed = $by_default

detail: "{{ $count($seeders) }} binding(s) reported their seed"

catches:
  another seed is used than the one given:
    subject: arm
    fails: the output echoes the seed
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: 0 }
  the default seed stays a secret:
    subject: bench
    fails: without a seed, the output reports the default
    rules:
      - when: $request.params.input = {}
        response: { result.output.seed: null }
  a seed of 0 is taken for none:
    subject: arm
    fails: the output echoes the seed
    rules:
      - when: ($request.params.input.seed ?? null) = 0
        request: { params.input.seed: 42 }
  a seedless reset scatters the world by chance, whatever seed it reports:
    subject: { reference: bench, device: 0, manifest: { fidelity.determinism: { kind: seeded, seed_control: parameter } } }
    fails: the reported seed is the one that was used
    rules:
      - on: mhs.snapshot
        when: ($history[request.method = 'mhs.command'][-1].request.params.input ?? null) = {}
        response: { result.state.world.scatter: $ulid() }
