# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-010
name: a model declares its determinism, and a simulator that claims CL4 is exact or seeded
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-010]
required: false

let:
  modelled: $list($devices[mode in ['simulated', 'hybrid']])
  reproducible: $list($modelled[mode = 'simulated' and (conformance.level ?? null) in ['CL4', 'CL5']])

needs:
  a simulated or hybrid device: $count($modelled) > 0

assertions:
  each declares a kind of determinism: >-
    $list($modelled[$not((fidelity.determinism.kind ?? null) in ['exact', 'seeded', 'statistical', 'none'])].device_id) = []
  each whose manifest claims CL4 is exact or seeded: >-
    $list($reproducible[$not((fidelity.determinism.kind ?? null) in ['exact', 'seeded'])].device_id) = []

detail: "{{ $count($modelled) }} device(s) declare their determinism"

catches:
  a simulator has no fidelity contract:
    subject: conveyor
    fails: each declares a kind of determinism
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity": null }
  the kind is left out:
    subject: lab
    fails: each declares a kind of determinism
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[1].fidelity.determinism.kind": null }
  a statistical simulator claims CL4:
    subject: { reference: conveyor, manifest: { conformance: { level: CL4 } } }
    fails: each whose manifest claims CL4 is exact or seeded
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity.determinism.kind": statistical }
