# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-006
name: a claim of F3 rests on a validation against a named device, with a figure
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-006, FID-035]
required: false

steps:
  - pick_all: $devices[(fidelity.fidelity_level ?? null) = 'F3']
    as: validated
    needs: a device that claims F3
  - for_each: $validated
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          record: $device.fidelity.validation ?? {}
          metrics: $list($leaves($record.metrics ?? {}).value)
        assert:
          a validation record names the physical device: $not($matches($lowercase($trim($record.against_device ?? '')), '^(unknown|unspecified|none|n/?a|tbd|todo|[-?]*)$'))
          that is no model which the endpoint serves:
            none: $devices[mode in ['simulated', 'replay'] and device_id = ($record.against_device ?? null)].device_id
          # A figure may come as text; a date is no figure.
          it reports a quantity:
            some: $metrics[$type($) = 'number' or ($type($) = 'string' and $matches($replace($, /\d{4}-\d\d-\d\d\S*/, ''), '\\d'))]
          # The digits in a sentence may be those of a protocol or a version.
          the quantity is a number, or text that opens with one:
            some: $metrics[$type($) = 'number' or ($type($) = 'string' and $matches($, '^(?!\\d{4}-\\d\\d-\\d\\d)\\W*\\d'))]
            else: warn

detail: "{{ $count($validated) }} claim(s) of F3 have a validation record"

catches:
  F3 is claimed on the engine's reputation:
    subject: &validated
      reference: arm
      manifest:
        fidelity.fidelity_level: F3
        fidelity.validation: { against_device: mhs://lab.example/robot/arm, metrics: { pose_rmse_mm: 0.4 } }
    fails: a validation record names the physical device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation": null }
  the only metric is an opinion:
    subject: *validated
    fails: it reports a quantity
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.metrics": { pose: close enough, checked: "on 2026-01-05" } }
  the model was validated against itself:
    subject: *validated
    fails: that is no model which the endpoint serves
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.against_device": "$response.result.devices[0].device_id" }
  the only digits are those of the protocol:
    subject: *validated
    fails: the quantity is a number, or text that opens with one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.metrics": { pose: close enough, protocol: ISO 9283 } }
