# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: reference_limits
name: a list of the reference file shows, for each whole field of a binding and each deeper one that it names, the limit that is enforced
takes: [binding, fields]

steps:
  - for_each: >-
      $append($list($keys($binding.limits)), $binding.operator_required)[$not($matches($, '[.]|[0-9]]')) or $ in $list($fields.name)]
    may_be_empty: true
    each: path
    label: "{{ $binding.capability_id }}, {{ $path }}"
    steps:
      - let:
          shown: $fields[name in [$path, $substringBefore($path, '[')] and $exists(limit)][-1].limit ?? {}
          enforced: $lookup($binding.limits, $path) ?? {}
        assert:
          the file shows the limit that is enforced:
            when: $not($path in $binding.operator_required)
            that: >-
              [$shown.min ?? null, $shown.max ?? null] = [$enforced.min ?? null, $enforced.max ?? null]
              and $missing($shown.allowed ?? [], $enforced.allowed ?? []) = []
              and $missing($enforced.allowed ?? [], $shown.allowed ?? []) = []
          the file shows that an operator has yet to set it:
            when: $path in $binding.operator_required
            that: $shown = 'operator_required'
