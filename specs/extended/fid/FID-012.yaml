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
      - when: $exists($seeder.merged_schema.properties.seed)
        use: seeded_with
        with: { seeder: $seeder, seed: 11 }
        as: given
        assert:
          the output echoes the seed: ($given.output.seed ?? null) = 11
      - if: >-
          $not('seed' in ($seeder.merged_schema.required ?? []))
          and ($seeder.device.fidelity.determinism.seed_control ?? null) != 'reset_required'
        then:
          - { use: seed_command, with: { seeder: $seeder, seed: null }, as: seedless }
          - use: completed
            with: { command: $seedless }
            as: defaulted
            assert:
              without a seed, the output reports the default: $isInteger($defaulted.output.seed ?? null)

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
