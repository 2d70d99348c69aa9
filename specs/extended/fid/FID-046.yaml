# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-046
name: hardware is the model of nothing
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-046, FID-045]
required: false

steps:
  - pick_all: $devices[mode = 'hardware']
    as: hardware
    needs: a hardware device

assertions:
  none names a device that it models:
    none: $hardware[(models ?? []) != []].device_id
  # An empty list points at nothing, and the schema allows it.
  none has an empty list of them: { none: "$hardware[(models ?? null) = []].device_id", else: warn }

detail: "{{ $count($hardware) }} hardware device(s) model no other"

catches:
  the hardware points at its simulator:
    subject: { reference: arm, manifest: { mode: hardware, fidelity: null } }
    fails: none names a device that it models
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": ["mhs://lab.example/robot/arm/sim"] }
  the hardware declares an empty list:
    subject: { reference: arm, manifest: { mode: hardware, fidelity: null } }
    fails: none has an empty list of them
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": [] }
