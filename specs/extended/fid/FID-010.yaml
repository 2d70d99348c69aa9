# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-010
name: a model declares its determinism, and a simulator that claims CL4 is exact or seeded
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-010]
required: false

steps:
  - pick_all: $devices[mode in ['simulated', 'hybrid']]
    as: modelled
    needs: a simulated or hybrid device
  - let:
      reproducible: $list($modelled[mode = 'simulated' and (conformance.level ?? null) in ['CL4', 'CL5']])

assertions:
  each declares a kind of determinism:
    none: $modelled[$not((fidelity.determinism.kind ?? null) in ['exact', 'seeded', 'statistical', 'none'])].device_id
  each whose manifest claims CL4 is exact or seeded:
    none: $reproducible[$not((fidelity.determinism.kind ?? null) in ['exact', 'seeded'])].device_id
  # A run may ask for CL4 only to have every test.
  so is each simulator of a run that claims CL4:
    when: $run.level = 'CL4'
    none: $modelled[mode = 'simulated' and (fidelity.determinism.kind ?? null) in ['statistical', 'none']].device_id
    else: warn

detail: "{{ $count($modelled) }} device(s) declare their determinism"

catches:
  a simulator has no fidelity contract:
    subject: conveyor
    fails: each declares a kind of determinism
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity": null }
  the kind is left out:
    subject: lab
    fails: each declares a kind of determinism
    rules:
      - on: mhs.devices.list
        response: { "result.devices[1].fidelity.determinism.kind": null }
  a statistical simulator claims CL4:
    subject: { reference: conveyor, manifest: { conformance: { level: CL4 } } }
    fails: each whose manifest claims CL4 is exact or seeded
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.determinism.kind": statistical }
  a statistical simulator is run for CL4:
    subject: conveyor
    fails: so is each simulator of a run that claims CL4
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.determinism.kind": statistical }
