# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-041
name: a model below F3 admits to a gap
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-041]
required: false

let:
  modelled: $list($devices[mode in ['simulated', 'hybrid']])
  unvalidated: $list($modelled[(fidelity.fidelity_level ?? null) != 'F3' or $not($exists(fidelity.validation))])

needs:
  a simulated or hybrid device that is not a validated F3: $count($unvalidated) > 0

assertions:
  each lists at least one gap: $list($unvalidated[$trim($join(fidelity.gaps ?? [])) = ''].device_id) = []

detail: "{{ $count($unvalidated) }} device(s) list their gaps"

catches:
  an F0 model has nothing to confess:
    subject: lab
    fails: each lists at least one gap
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[2].fidelity.gaps": [] }
  the one gap is blank:
    subject: conveyor
    fails: each lists at least one gap
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity.gaps": [" "] }
