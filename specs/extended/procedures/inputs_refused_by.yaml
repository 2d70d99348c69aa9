# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: inputs_refused_by
name: gives inputs that a schema refuses, each made from a valid one by breaking one bound, choice or demand for a field
takes: [schema, valid]

steps:
  - for_each: $leaves($schema)[$matches(path, '^((properties\\.\\w+|items)\\.)+((exclusiveM|m)(in|ax)imum|maxLength|const|enum\\[0\\])$')]
    may_be_empty: true
    each: bound
    steps:
      - let:
          keyword: $split($bound.path, '.')[-1]
          field: $replace($replace($replace($bound.path, /\.[^.]+$/, ''), /properties\.(\w+)/, '$1'), '.items', '[0]')
          beyond: >-
            $contains($keyword, 'inimum') ? $bound.value - 1
            : $contains($keyword, 'aximum') ? $bound.value + 1
            : $keyword = 'maxLength' ? $repeat('x', $min([$bound.value + 1, 10000]))
            : $type($bound.value) = 'number' ? -987654321 : 'mhs-conformance-absent'
    # Inside a list or an object, only what the valid input has can be changed.
    gives: "$matches($field, '^\\\\w+$') or $exists($at($valid, $field)) ? $set($valid, $field, $beyond) : $valid"
    as: out_of_bounds
  - let:
      incomplete: $list($keys($valid)[$matches($, '^\\w+$')].$unset($valid, $))
      too_much: $set($valid, 'mhs_conformance_absent', 1)
      mistyped: $list($keys($valid)[$matches($, '^\\w+$')].$set($valid, $, [[null]]))

gives: $list([$out_of_bounds, $incomplete, $mistyped, $too_much][$not($checkValue($schema, $).valid)])
