# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: in_safe_state
name: a device's state holds the `safe_state` of the fixtures, if they give one
takes: [of, moment]

steps:
  - if: $of.safe_values != {}
    then:
      - { use: state_holds, with: { of: $of, wanted: $of.safe_values }, as: held }
      - for_each: [$held]
        each: found
        label: "{{ $moment }}{{ $found.misses = [] ? '' : ', ' & $join($found.misses, '; ') }}"
        steps:
          - assert:
              the state is the fixtures' safe_state: { none: $found.misses }
      - when: $held.unread != []
        note: "{{ $join($held.unread, ', ') }} could not be read {{ $moment }}"
