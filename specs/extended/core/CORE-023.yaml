# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-023
name: a command for a resource that its class is not bound to is refused, and told of those that it is
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [CORE-023]
required: false

steps:
  - use: usable_probe
  - { use: stale, with: { command: { to: $probe, input: $probe.input } }, as: attempt }
  - let:
      bound: $list($bindings[device_id = $probe.device_id and capability_id = $probe.capability_id].resource)
      others: $missing($list($probe.device.resources.resource_id), $bound)
  - for_each: $append(['mhs_conformance_absent'], $list($others[0]))
    each: resource
    label: "{{ $resource }}"
    steps:
      - use: refused
        with: { command: "$set($attempt, 'resource', $resource)", codes: [MHS.CAPABILITY.NOT_BOUND] }
        as: receipt
        assert:
          the refusal lists the bound resources: $sort($receipt.error.details.bound_resources ?? []) = $sort($bound)

detail: "{{ $probe.capability_id }} was refused on a resource other than {{ $bound }}"
mhs_code: MHS.CAPABILITY.NOT_BOUND

catches:
  a wrong resource falls back to the bound one:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - { on: mhs.command, request: { params.resource: null } }
  the refusal does not say where the class is bound:
    subject: conveyor
    fails: the refusal lists the bound resources
    rules:
      - { on: mhs.command, response: { result.error.details.bound_resources: null } }
