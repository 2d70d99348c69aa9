# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TFID-101
name: a seed that is set as the device declares gives the same state again, and other seeds give others
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-008, FID-011, FID-016]
required: false

steps:
  - { use: seeded_worlds, as: worlds }
  - pick_all: >-
      $worlds[seeder.(
        (device.fidelity.snapshot_restore ?? false) and (device.fidelity.determinism.seed_control ?? 'none') != 'none'
        and (device.fidelity.clock ?? null) != 'external' and $not(device_id in $list($run.moving.device_id))
      )]
    as: restorable
    needs: a seeded simulation that can be restored, and that only commands move
  - for_each: $restorable
    each: world
    label: "{{ $world.seeder.capability_id }} of {{ $world.seeder.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $world.seeder } }
      - { call: mhs.snapshot, to: $world.seeder, as: start }
      # A seed of 0 is easily taken for none.
      - let:
          zero: >-
            $world.seeder.(
              $checkValue(merged_schema, $set(input ?? {}, 'seed', 0)).valid and (limits.seed.min ?? 0) <= 0 and 0 in (limits.seed.allowed ?? [0])
            )
      - for_each: "$zero ? [7, 0, 0, 42, 7] : [7, 42, 3, 7]"
        each: seed
        steps:
          - { use: restored_to, with: { of: $world.seeder, snapshot: $start } }
          - { use: seeded_with, with: { seeder: $world.seeder, seed: $seed }, as: seeding }
          - { use: seedless_digest, with: { of: $world.seeder }, as: seeded }
          - for_each: $world.actions
            may_be_empty: true
            each: action
            steps:
              # An input may ask for where the device already is, which no noise would show in.
              - { use: completed, with: { command: { to: $action, input: $action.input } }, as: opening }
              - { use: completed, with: { command: { to: $action, input: $action.alternate ?? $action.input } }, as: receipt }
              - { use: seedless_digest, with: { of: $world.seeder }, as: reached }
            gives:
              state: $reached
              hashes: [$opening.state_hash_after ?? null, $receipt.state_hash_after ?? null]
              # A runtime that puts no seed in any receipt is not the driver's fault, and is left to FID-011.
              named: $not($exists($seeding.seed)) or ($receipt.seed ?? null) = $seed
            as: stages
        gives: { states: "$append([$seeded], $list($stages.state))", hashes: $list($stages.hashes), named: $list($stages.named) }
        as: runs
      - let:
          outcomes: $list($runs.(states[-1]))
          # How many different states there are once the seed is set, and after each action.
          variety: $list($runs[0].states#$i.$count($distinct($list($runs.(states[$i])))))
        assert:
          # A later command may overwrite what an earlier one drew (FID-016 compares after every mutation).
          the first seed leads through the same states again: $runs[-1].states = $runs[0].states and $runs[-1].hashes = $runs[0].hashes
          a seed of 0 does so too:
            when: $zero
            that: $runs[2].states = $runs[1].states and $runs[2].hashes = $runs[1].hashes
          # Where the reset or another action has drawn, this one may have drawn nothing.
          commands whose outcome the seed decides carry it in their receipts:
            none: $world.actions#$i[$variety[$i + 1] > $variety[$i] and $not($all($list($runs.(named[$i]))))].capability_id
          # These commands may draw on no seed, so the standard cannot be said to be broken.
          three seeds do not all lead to the same state:
            that: $count($distinct($outcomes)) > 1
            else: warn

detail: the same seed led to the same state, and different seeds to different ones

catches:
  the seed is ignored, and a clock that is not hashed runs on:
    subject: { reference: arm, noise: true }
    fails: three seeds do not all lead to the same state
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: 0 }
        response: { result.seed: $request.params.input.seed, result.output.seed: $request.params.input.seed }
      - on: mhs.devices.list
        when: $request.params.detail = 'full'
        response: { "result.devices[0].resources[0].hash_exclusions": [/sampled] }
      - on: mhs.snapshot
        when: $any($list($history.($exists(request.params.input.seed))))
        response: { result.state.arm.sampled: $ulid() }
  the seed of a noisy arm is ignored:
    subject: { reference: arm, noise: true }
    fails: three seeds do not all lead to the same state
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: 0 }
        response: { result.seed: $request.params.input.seed, result.output.seed: $request.params.input.seed }
  the seed of a reset is ignored:
    subject: bench
    fails: three seeds do not all lead to the same state
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: 0 }
  the seed is mixed with something of its own:
    subject: bench
    fails: the first seed leads through the same states again
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: $request.params.input.seed + $count($history) }
  a seed of 0 is taken for none, and one is drawn by chance:
    subject: bench
    fails: a seed of 0 does so too
    rules:
      - when: ($request.params.input.seed ?? null) = 0
        request: { params.input.seed: $count($history) }
  two runs part on the way, and end alike:
    subject: { reference: arm, noise: true }
    fails: the first seed leads through the same states again
    rules:
      - on: mhs.command
        when: $exists($request.params.input.joint_positions) and $history[-1].request.method = 'mhs.snapshot'
        request: { "params.input.joint_positions[0]": $count($history) / 1000 }
  a noisy move does not name its seed:
    subject: { reference: arm, noise: true }
    fails: commands whose outcome the seed decides carry it in their receipts
    rules:
      - on: mhs.command
        when: $not($exists($request.params.input.seed))
        response: { result.seed: null }
