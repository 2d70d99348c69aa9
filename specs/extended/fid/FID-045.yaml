# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-045
name: a simulator does not take the identity of the hardware that it models
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-045, CORE-111]
required: false

let:
  modelled: $list($devices[mode in ['simulated', 'hybrid']])
  hardware: $list($devices[mode = 'hardware'])

needs:
  a model that names its hardware, or is served beside hardware:
    some: $modelled[(models ?? []) != [] or $exists(fidelity.validation.against_device) or $hardware != []]

assertions:
  # A model of a whole product line is validated against one unit, too.
  each that was validated against a device by its id says that it models a device:
    none: $modelled[$startsWith(fidelity.validation.against_device ?? '', 'mhs://') and (models ?? []) = []].device_id
    else: warn
  none has the id of a device that it models:
    none: $modelled[device_id in (models ?? []) or (mode = 'simulated' and device_id = (fidelity.validation.against_device ?? null))].device_id
  none shares its device id or instance id with hardware:
    none: $modelled[device_id in $list($hardware.device_id) or instance_id in $list($hardware.instance_id)].device_id

detail: "{{ $count($modelled) }} model(s) have an identity of their own"

catches:
  the simulator answers under the hardware's id:
    subject: { reference: arm, manifest: { models: ["mhs://lab.example/robot/arm"] } }
    fails: none has the id of a device that it models
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": ["$response.result.devices[0].device_id"] }
  the twin copies the instance id of its hardware:
    subject: { reference: lab, device: 1, manifest: { mode: hardware, fidelity: null } }
    fails: none shares its device id or instance id with hardware
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].instance_id": "$response.result.devices[1].instance_id" }
  the twin of one arm does not say so:
    subject:
      reference: arm
      manifest: { models: ["mhs://lab.example/robot/arm"], fidelity.validation: { against_device: "mhs://lab.example/robot/arm" } }
    fails: each that was validated against a device by its id says that it models a device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": null }
