# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-007
name: a class and the one that it supersedes do the same thing
about: driver
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-007]
required: false

steps:
  - { use: superseding_pairs, as: pairs }
  - pick_all: $pairs[new.stands_still and new.device.fidelity.determinism.kind = 'exact' and (new.device.fidelity.snapshot_restore ?? false)]
    as: repeatable
    needs: an exact simulation that stands still and can be restored, to run both from one state
  - for_each: $repeatable
    each: pair
    label: "{{ $pair.new.capability_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $pair.old } }
      - { use: common_inputs, with: { old: $pair.old, new: $pair.new }, as: inputs }
      # A pair that cannot be compared must not hide the pairs after it.
      - if: $inputs != []
        then:
          - { use: state_at_rest, with: { of: $pair.old }, as: start }
          # states_after restores the device when it is done, so both runs start from the same state.
          - { use: states_after, with: { to: $pair.old, inputs: $inputs }, as: under_old_id }
          - { use: states_after, with: { to: $pair.new, inputs: $inputs }, as: under_new_id }
          - assert:
              the same inputs lead to the same states under both ids: $under_new_id = $under_old_id
          - when: $distinct($under_old_id) = [$start.device_hash]
            untested: no input changed the state
            remedy: give {{ $pair.old.capability_id }} an input in --fixtures that does

detail: "{{ $count($repeatable) }} class(es) act like their predecessor"

catches:
  the old class moves the stage elsewhere:
    subject: bench
    fails: the same inputs lead to the same states under both ids
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-run.slide.v1'
        request: { params.input.position: 12.5 }
  the old class is listed, and not served:
    subject: bench
    fails: the command completes
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-run.slide.v1'
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
