# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: published_limits
name: the `limits` of a binding's x-mhs-effective-limits name each field that has a limit, and are no wider than it
takes: [binding, published]

steps:
  - for_each: $missing($keys($binding.limits), $binding.operator_required)
    may_be_empty: true
    each: path
    label: "{{ $binding.capability_id }}, {{ $path }}"
    steps:
      # The limit of an array may be spelt whole, with [*] or by element, and shared out among these.
      - let:
          spellings: $list($keys($published)[$substringBefore($, '[') = $substringBefore($path, '[')])
          shown: $lookup($published, $path) ?? {}
          enforced: $lookup($binding.limits, $path)
        assert:
          the effective limits name each limited field: { some: $spellings }
          the effective limits give the bounds that are enforced:
            # The max of a rule with `per` is a budget.
            when: $spellings = [$path] and $not($exists($shown.per))
            that: >-
              $distinct($list($shown.min ?? null)) = $distinct($list($enforced.min ?? null))
              and $distinct($list($shown.max ?? null)) = $distinct($list($enforced.max ?? null))
              and $missing($shown.allowed ?? [], $enforced.allowed ?? []) = []
              and $exists($shown.allowed) = $exists($enforced.allowed)
