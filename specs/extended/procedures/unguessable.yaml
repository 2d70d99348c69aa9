# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: unguessable
name: two ids that were minted one after the other differ in more places than a counter's would
takes: [first, second]

steps:
  - let: { places: "$list([0..$max([$length($first), $length($second)])])" }
    assert:
      the next id does not follow from the last: $count($places[$substring($first, $, 1) != $substring($second, $, 1)]) >= 4
