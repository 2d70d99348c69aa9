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
  # A replay need not inherit the contract (FID-023), but one that gives a level and gaps is held to them.
  modelled: $list($devices[mode in ['simulated', 'hybrid'] or (mode = 'replay' and $exists(fidelity.fidelity_level) and $exists(fidelity.gaps))])

steps:
  - pick_all: $modelled[(fidelity.fidelity_level ?? null) != 'F3' or $not($exists(fidelity.validation))]
    as: unvalidated
    needs: a model that is not a validated F3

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
  a replay keeps the level and empties the gaps:
    subject: replay
    fails: each lists at least one gap
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [] }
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
