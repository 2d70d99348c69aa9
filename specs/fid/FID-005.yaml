# yaml-language-server: $schema=../schemas/spec.schema.json
id: FID-005
name: every simulated or hybrid device states its fidelity
about: driver
level: CL4
group: base
sends: nothing
spec_ref: [FID-005]
required: true

let:
  modelled: $list($devices[mode in ['simulated', 'hybrid']])

assertions:
  each names its engine:
    none: $modelled[(fidelity.engine ?? '') = ''].device_id
  each gives a fidelity level:
    none: $modelled[$not((fidelity.fidelity_level ?? null) in ['F0', 'F1', 'F2', 'F3'])].device_id
  each gives a kind of determinism:
    none: $modelled[$not((fidelity.determinism.kind ?? null) in ['exact', 'seeded', 'statistical', 'none'])].device_id
  each lists its gaps:
    none: $modelled[$not($exists(fidelity.gaps))].device_id
  each exact one can snapshot and restore:
    none: $modelled[(fidelity.determinism.kind ?? null) = 'exact' and (fidelity.snapshot_restore ?? false) != true].device_id

detail: "{{ $count($modelled) }} simulated or hybrid device(s) state their fidelity"

catches:
  the gaps are not listed:
    subject: lab
    fails: each lists its gaps
    rules:
      - on: mhs.devices.list
        response: { "result.devices[1].fidelity.gaps": null }
  an exact simulator cannot be restored:
    subject: conveyor
    fails: each exact one can snapshot and restore
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.snapshot_restore": false }
  the engine has no name:
    subject: conveyor
    fails: each names its engine
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.engine": "" }
  level and determinism are in words of its own:
    subject: conveyor
    fails: each gives a fidelity level
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].fidelity.fidelity_level: high
          result.devices[0].fidelity.determinism.kind: mostly
