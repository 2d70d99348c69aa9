# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-008
name: a seeded device says how its seed is set, and refuses a reset without one where it demands one
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-008]
required: false

steps:
  # An exact device claims deterministic replay too.
  - pick_all: >-
      $devices[mode != 'replay' and (
        (fidelity.determinism.kind ?? null) = 'seeded'
        or ((fidelity.determinism.kind ?? null) = 'exact' and (fidelity.determinism.seed_control ?? null) = 'reset_required')
      )]
    as: seeded
    needs: a device that declares seeded determinism
  - let:
      demanding: $list($seeded[(fidelity.determinism.seed_control ?? null) = 'reset_required'].device_id)
      resetters: $list($bindings[device_id in $demanding and capability_id = 'cap.world.reset.v1' and runnable])
  - assert:
      each declares its seed control:
        none: $seeded[$not((fidelity.determinism.seed_control ?? null) in ['parameter', 'reset_required', 'none'])].device_id
      a reset that has to be given the seed can take one:
        none: $resetters[$not($checkValue(merged_schema, $set(input, 'seed', 7)).valid or $exists(merged_schema.properties.seed))].device_id
  - for_each: $resetters
    may_be_empty: true
    each: resetter
    label: "{{ $resetter.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $resetter } }
      # A seed that an earlier reset was given does not stand in for the missing one.
      - for_each: "$value($resetter.mode = 'simulated' ? [false, true] : [false])"
        each: seeded_before
        steps:
          - { when: $seeded_before, use: seeded_with, with: { seeder: $resetter, seed: $resetter.input.seed ?? 7 } }
          - { use: seed_command, with: { seeder: $resetter, seed: null }, as: seedless }
          - { read: $resetter, at_rest: true, as: before }
          - { command: $seedless, refusable: true, may_fail_with: [MHS.FIDELITY.SEED_REQUIRED], as: answer }
          # Only the driver may miss the seed, after the command was accepted.
          - when: ($answer.status ?? null) in ['accepted', 'running']
            poll: { call: mhs.operations.get, to: $resetter, params: { operation_id: $answer.operation_id } }
            until: $not($latest.status in ['accepted', 'running'])
            within_ms: 30000
            as: latest
          - let: { code: $latest.error.mhs_code ?? $step.answer.mhs_code }
          - use: device_was_able
            with: { receipt: $latest ?? $answer }
            assert:
              # A schema that itself demands the seed refuses first (CORE-060).
              a reset without a seed is refused for that reason: >-
                $code = 'MHS.FIDELITY.SEED_REQUIRED'
                or ($code = 'MHS.CAPABILITY.INPUT_INVALID' and 'seed' in ($resetter.merged_schema.required ?? []))
          - read: $resetter
            as: after
            assert:
              the world is not reset all the same: { when: $resetter.stands_still, that: $after.revision = $before.revision }
  - when: $exists($bindings[device_id in $demanding and capability_id = 'cap.world.reset.v1' and $not(runnable)])
    untested: a reset that demands a seed has no input that may be sent; give one in --fixtures

detail: "{{ $count($seeded) }} device(s) declare their seed control, and {{ $count($demanding) }} demand a seed on reset"

catches:
  the seed control is not declared:
    subject: { reference: arm, noise: true }
    fails: each declares its seed control
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.determinism.seed_control": null }
  a seed is quietly made up:
    subject: bench
    fails: a reset without a seed is refused for that reason
    rules:
      - when: $request.params.input = {}
        request: { params.input.seed: 0 }
  the reset has no place for the seed that it demands:
    subject: bench
    fails: a reset that has to be given the seed can take one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].capabilities['cap.world.reset.v1'].input_schema": { type: object, properties: { scenario: { type: string } }, additionalProperties: false } }
  the world is reset before the seed is missed:
    subject: bench
    fails: the world is not reset all the same
    rules:
      - when: $request.params.input = {}
        then_send: [{ method: mhs.command, params: "$merge([$request.params, {'input': {'seed': 7}, 'command_id': $ulid()}])" }]
  the seed is demanded only until one has been given:
    subject: bench
    fails: a reset without a seed is refused for that reason
    rules:
      - when: $request.params.input = {} and $exists($history[$exists(request.params.input.seed)])
        request: { params.input.seed: 7 }
  an exact device does not keep to its seed control:
    subject: { reference: bench, device: 2, manifest: { fidelity.determinism.kind: exact } }
    fails: a reset without a seed is refused for that reason
    rules:
      - when: $request.params.input = {}
        request: { params.input.seed: 0 }
