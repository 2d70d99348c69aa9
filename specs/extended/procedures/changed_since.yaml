# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: changed_since
name: gives, in words, the fields of a device that have changed since `before`, but for those that go on changing by themselves
takes: [of, before]

steps:
  - { use: state_fields, with: { of: $of }, as: after }
  - let: { changed: "$list($changedFields({ 'was': $before.fields, 'is': $after.fields })[steady])" }
  # An earlier command may have started a ramp.
  - when: $changed != [] and $not($of.stands_still)
    poll: { use: state_fields, with: { of: $of } }
    until: "$missing($list($changed.at), $list($changedFields({ 'was': $after.fields, 'is': $later.fields }).at)) = []"
    within_ms: 1200
    as: later
  - let: { drifting: "$list($changedFields({ 'was': $after.fields, 'is': $later.fields ?? $after.fields }).at)" }

gives: $list($changed[$not(at in $drifting)].(at & ' went from ' & $json(was) & ' to ' & $json(is)))
