# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: resource_demanded
name: each class among these bindings that a device binds twice is refused without a resource; skips if there is none
takes: [among]

steps:
  - pick_all: $among@$one.$among[device_id = $one.device_id and capability_id = $one.capability_id and position > $one.position]
    as: repeated
    needs: such a class that is bound to two resources of a device
  - for_each: $repeated
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: attempt }
      - command: $attempt
        omit: [resource]
        refusable: true
        fails_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: refusal
      - let:
          details: $refusal.data.details ?? {}
          bound: $list($bindings[device_id = $binding.device_id and capability_id = $binding.capability_id].resource)
        assert:
          the refusal asks for a resource, and lists them: >-
            ($details.reason ?? null) = 'resource_required' and $sort($details.resources ?? []) = $sort($bound)

gives: $repeated
