# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: agreeing
name: each field that `read_back` gave for a binding agrees with its input, within 2 %, and two inputs give two results
takes: [to, fields]

steps:
  - for_each: $fields[off > 0.02]
    may_be_empty: true
    each: field
    label: >-
      after {{ $json($field.given) }}, {{ $field.at }} is {{ $json($field.value) }}{{ $field.unit in ['', '1'] ? '' : ' ' & $field.unit }},
      not {{ $json($field.wanted) }}
    steps:
      - let:
          # With an `expect`, the author has said where to look.
          promised: $field.promised and $to.expect = {}
          others: $list($fields[at = $field.at and $json(wanted) != $json($field.wanted)])
          is_number: $type($field.value) = 'number' and $type($field.wanted) = 'number'
          ratio: "$is_number and $field.wanted != 0 ? $field.value / $field.wanted : 1"
          stuck: $others != [] and $all($list($others.($json(value) = $json($field.value))))
          scaled: >-
            $value($ratio < 0.2 or $ratio > 5) and $ratio != 0 and $others != []
            and $all($list($others.($abs(value - $ratio * wanted) <= $abs(value) / 100)))
          # An instrument may go to its nearest step, such as a whole number or 1, 2 or 5 times a power of ten, and respell a word.
          excusable: >-
            $is_number
              ? $field.off <= 0.1 or ($isInteger($field.value) and $abs($field.value - $field.wanted) <= 0.5 and $field.value != 0)
                or ($ratio >= 0.4 and $ratio <= 2.5 and $matches($string($field.value), '^-?[0.]*(1|2|2\\.?5|5)0*(e.*)?$'))
              : $not($type($field.value) = 'boolean' and $type($field.wanted) = 'boolean')
        assert:
          two inputs give two results: { when: $promised, that: $not($stuck) }
          it is in the unit that it declares: { when: "$to.expect = {}", that: $not($scaled) }
          what is written reads back: { when: $promised and $not($stuck or $scaled), that: $excusable }
          a field with the name of an input agrees with it:
            when: $to.expect = {} and $not($scaled) and ($not($promised) or ($excusable and $not($stuck)))
            that: $field.off <= 0.02
            else: warn
