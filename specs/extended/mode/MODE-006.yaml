# yaml-language-server: $schema=../../schemas/spec.schema.json
id: MODE-006
name: a hybrid device says for each resource which side is the truth
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [MODE-006, CORE-112]
required: false

steps:
  - pick_all: $devices[mode = 'hybrid']
    as: hybrids
    needs: a hybrid device
  - for_each: $hybrids
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - assert:
          it declares its authority: $type($device.fidelity.authority) = 'object'
      - assert:
          each resource follows the hardware or the model:
            none: >-
              $device.resources[$not(($lookup($device.fidelity.authority, resource_id) ?? null) in ['hardware', 'model'])].resource_id

detail: "{{ $count($hybrids) }} hybrid device(s) name the authority of each resource"

catches:
  there is no authority:
    subject: &twin
      reference: lab
      device: 0
      manifest: { mode: hybrid, fidelity.authority: { pipette: model, plate: hardware, gantry: model } }
    fails: it declares its authority
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority": null }
  a resource is left out:
    subject: *twin
    fails: each resource follows the hardware or the model
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority.plate": null }
