# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: drift_of
name: gives each place where a binding is wider than its class
takes: [binding]

steps:
  - let:
      differences: $classDifferences($binding)
      wider: >-
        $list($differences[
          (kind = 'choices' and $missing(own, class) != [])
          or (kind = 'min' and own < class)
          or (kind = 'max' and own > class)
          or (kind = 'admits' and own and $not(class))
          or (kind = 'demands' and class and $not(own))
        ])

gives: $list($distinct($list($wider.($binding.capability_id & ' ' & about & ' at ' & path))))
