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
  # No class of the catalogue supersedes another.
  - { use: class_documents, with: { of: "$list($bindings[$not(catalogued)])" }, as: documents }
  - let:
      usable: $list($bindings[runnable and $not(gated)])
      pairs: >-
        $list($usable.(
          $new := $;
          $replaced := $documents[capability_id = $new.capability_id][0].supersedes ?? null;
          $usable[capability_id = $replaced and device_id = $new.device_id and resource = $new.resource].{
            'old': $, 'new': $new
          }
        ))
      repeatable: >-
        $list($pairs[
          new.mode = 'simulated' and new.device.fidelity.determinism.kind = 'exact'
          and (new.device.fidelity.snapshot_restore ?? false)
        ])
  - needs:
      a class that is bound beside its predecessor: $count($pairs) > 0
      an exact simulation that can be restored, to run both from one state: $count($repeatable) > 0
  - for_each: $repeatable
    each: pair
    label: "{{ $pair.new.capability_id }}"
    steps:
      - let:
          inputs: >-
            $list([$pair.old.input, $pair.old.alternate ?? $pair.old.input][$checkValue($pair.new.merged_schema, $).valid])
      - needs:
          an input that both classes take:
            that: $count($inputs) > 0
            remedy: give {{ $pair.old.capability_id }} an input in --fixtures that its successor takes too
      - { use: device_state, with: { of: $pair.old }, as: start }
      - { call: mhs.snapshot, to: $pair.old, as: snapshot }
      - { use: undone_afterwards, with: { of: $pair.old } }
      - for_each: $value([$pair.old, $pair.new])
        each: binding
        steps:
          - for_each: $inputs
            each: input
            steps:
              - { use: completed, with: { command: { to: $binding, input: $input } } }
              - { use: device_state, with: { of: $binding }, as: state }
            gives: $state.device_hash
            as: hashes
          - { use: restored_to, with: { of: $binding, snapshot: $snapshot } }
        gives: { hashes: $hashes }
        as: runs
        assert:
          the same inputs lead to the same states under both ids: $runs[0].hashes = $runs[1].hashes
      - needs:
          an input that changes the state:
            that: $missing($runs[0].hashes, [$start.device_hash]) != []
            remedy: give {{ $pair.old.capability_id }} such an input in --fixtures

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
