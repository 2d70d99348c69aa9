# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-041
name: a model below F3 admits to a gap
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-041, CORE-111]
required: false

let:
  modelled: $list($devices[mode in ['simulated', 'hybrid']])

steps:
  - pick_all: $modelled[(fidelity.fidelity_level ?? null) != 'F3' or $not($exists(fidelity.validation))]
    as: unvalidated
    needs: a simulated or hybrid device that is not a validated F3

assertions:
  each lists at least one gap:
    none: $unvalidated[$matches($lowercase($trim($join(fidelity.gaps ?? []))), '^(none( known)?|no (known )?gaps|n/?a|tbd|todo|[-?]*)[.]?$')].device_id

detail: "{{ $count($unvalidated) }} device(s) list their gaps"

catches:
  an F0 model has nothing to confess:
    subject: lab
    fails: each lists at least one gap
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].fidelity.gaps": [] }
  the one gap is blank:
    subject: conveyor
    fails: each lists at least one gap
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [" "] }
  the one gap says that there is none:
    subject: conveyor
    fails: each lists at least one gap
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [None.] }
