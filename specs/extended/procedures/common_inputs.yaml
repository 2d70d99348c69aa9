# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: common_inputs
name: gives the inputs that an `old` binding and its `new` one both take, and in the same units; without one, the pair is untested
takes: [old, new]

steps:
  - { use: class_documents, with: { of: [$old, $new] }, as: documents }
  - let:
      old_numbers: $numericFields($old.merged_schema)
      new_numbers: $numericFields($new.merged_schema)
      in_both: $list($old_numbers[path in $list($new_numbers.path)])
      candidates: $distinct([$old.input, $old.alternate ?? $old.input, $new.input])
      # A successor may change a unit, and one number is then another quantity.
      same_units: >-
        $missing($list($in_both.(path & $json(units))), $list($new_numbers.(path & $json(units)))) = []
        and ($documents[0].units ?? null) = ($documents[1].units ?? null)
  # It may also tighten a limit.
  - for_each: $candidates[$same_units and $checkValue($old.merged_schema, $).valid and $checkValue($new.merged_schema, $).valid]
    may_be_empty: true
    each: input
    steps:
      - for_each: [$old, $new]
        each: binding
        steps:
          - { use: stale, with: { command: { to: $binding, input: $input } }, as: harmless }
          - { command: $harmless, refusable: true, as: answer }
        gives: $step.answer.mhs_code in ['MHS.SAFETY.ENVELOPE_VIOLATION', 'MHS.SAFETY.LIMITS_UNSET']
        as: out_of_limits
    gives: { input: $input, taken: $none($out_of_limits) }
    as: tried
  - let: { inputs: "$list($tried[taken].input)" }
  - { when: $not($same_units), untested: the two classes have different units }
  - when: $same_units and $inputs = []
    untested: no input was found that both classes take
    remedy: give {{ $old.capability_id }} an input in --fixtures that its successor takes too

gives: $inputs
