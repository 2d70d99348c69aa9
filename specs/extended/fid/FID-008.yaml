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
  - pick_all: $devices[mode != 'replay' and (fidelity.determinism.kind ?? null) = 'seeded']
    as: seeded
    needs: a device that declares seeded determinism
  - let:
      demanding: $list($seeded[(fidelity.determinism.seed_control ?? null) = 'reset_required'].device_id)
  - assert:
      each declares its seed control:
        none: $seeded[$not((fidelity.determinism.seed_control ?? null) in ['parameter', 'reset_required', 'none'])].device_id
  - for_each: $bindings[device_id in $demanding and capability_id = 'cap.world.reset.v1']
    may_be_empty: true
    each: resetter
    label: "{{ $resetter.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $resetter } }
      - { use: permitted, with: { command: { to: $resetter, input: "$unset($resetter.input ?? {}, 'seed')" } }, as: seedless }
      - command: $seedless
        refusable: true
        may_fail_with: [MHS.FIDELITY.SEED_REQUIRED]
        as: answer
        assert:
          a reset without a seed is refused for that reason: $step.answer.mhs_code = 'MHS.FIDELITY.SEED_REQUIRED'
      - { use: seeded_with, with: { seeder: $resetter, seed: 7 } }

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
