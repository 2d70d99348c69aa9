# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: no_permit_for_wrong_resource
name: no permit is issued for a resource that is absent, or that a binding's class is not bound to
takes: [of]

steps:
  - let:
      bound: $list($of.device.capabilities[capability_id = $of.capability_id].resource)
      unbound: $missing($list($of.device.resources.resource_id), $bound)
      wrong: $append(['mhs-conformance-absent'], $list($unbound[0]))
  - for_each: $wrong
    each: resource
    label: "a permit for the resource {{ $resource }}"
    steps:
      - permit: { to: $of, input: $of.input, resource: $resource }
        fails_with: [MHS.*]
