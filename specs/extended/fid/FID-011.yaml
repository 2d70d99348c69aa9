# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-011
name: on a seeded device, the receipts of a reset and of what draws on the seed carry that seed
about: runtime
level: CL4
group: FID
sends: actuation
spec_ref: [FID-011, FID-012]
required: false

let:
  resets: >-
    $list($bindings[
      mode = 'simulated' and (device.fidelity.determinism.kind ?? null) = 'seeded' and capability_id = 'cap.world.reset.v1'
    ])
  # These need no seed, and may take none.
  seedless_resets: >-
    $list($resets[
      runnable and $not('seed' in (merged_schema.required ?? []))
      and (device.fidelity.determinism.seed_control ?? null) != 'reset_required'
    ])

steps:
  - for_each: $seedless_resets
    may_be_empty: true
    each: reset
    label: "{{ $reset.capability_id }} of {{ $reset.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $reset } }
      - { use: seed_command, with: { seeder: $reset, seed: null }, as: seedless }
      - use: completed
        with: { command: $seedless }
        as: defaulted
        assert:
          the receipt records a seed that nobody gave: >-
            ($defaulted.seed ?? null) != null and $defaulted.seed = ($defaulted.output.seed ?? $defaulted.seed)
  # Where no seed can be given, that was all.
  - when: $seedless_resets = [] or $any($list($resets.$exists(merged_schema.properties.seed))) or 'cap.world.seed.v1' in $list($bindings.capability_id)
    use: seeded_worlds
    as: worlds
  - for_each: $worlds ?? []
    may_be_empty: true
    each: world
    label: "{{ $world.seeder.capability_id }} of {{ $world.seeder.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $world.seeder } }
      # Two seeds, since either might be the one that it had anyway.
      - for_each: [7, 42]
        each: seed
        steps:
          - use: seeded_with
            with: { seeder: $world.seeder, seed: $seed }
            as: seeding
            assert:
              the receipt of a reset carries the seed:
                when: $world.seeder.capability_id = 'cap.world.reset.v1'
                that: ($seeding.seed ?? null) = $seed
          - for_each: $world.actions
            may_be_empty: true
            each: action
            steps:
              - use: completed
                with: { command: { to: $action, input: $action.input } }
                as: receipt
                assert:
                  # Whether a step draws on the seed although its binding does not say so, TFID-101 may find out.
                  the receipt of a seeded command carries the seed that was set:
                    when: $exists($receipt.seed) or ($action.declared.determinism ?? null) = 'seeded'
                    that: ($receipt.seed ?? null) = $seed
                  any other that may draw on it names a seed too:
                    that: $exists($receipt.seed)
                    else: warn
                    unprovable: no reference subject has both a seed and a step that is not declared as seeded

detail: "the receipts carried {{ $exists($worlds) ? 'the seeds 7 and 42 in turn' : 'the default seed' }}"

catches:
  a noisy move does not name its seed:
    subject: { reference: arm, noise: true }
    fails: the receipt of a seeded command carries the seed that was set
    rules:
      - on: mhs.command
        response: { result.seed: null }
  the seed is echoed but not taken:
    subject: { reference: arm, noise: true }
    fails: the receipt of a seeded command carries the seed that was set
    rules:
      - when: $request.params.capability_id = 'cap.world.seed.v1'
        request: { params.input.seed: 7 }
        response: { result.seed: $request.params.input.seed, result.output.seed: $request.params.input.seed }
  a reset does not name its seed:
    subject: bench
    fails: the receipt of a reset carries the seed
    rules:
      - when: $exists($request.params.input.seed)
        response: { result.seed: null }
  only a seed that was given is recorded:
    subject: { reference: bench, device: 0, manifest: { fidelity.determinism: { kind: seeded, seed_control: parameter } } }
    fails: the receipt records a seed that nobody gave
    rules:
      - when: $request.params.input = {}
        response: { result.seed: null }
  a reset that takes no seed names none:
    subject: { reference: bench, device: 0, manifest: { fidelity.determinism: { kind: seeded, seed_control: none } } }
    fails: the receipt records a seed that nobody gave
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['cap.world.reset.v1'].input_schema": { type: object, properties: { options: { type: object } }, additionalProperties: false } }
      - when: $request.params.input = {}
        response: { result.seed: null }
