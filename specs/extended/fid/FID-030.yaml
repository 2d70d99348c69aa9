# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-030
name: a hybrid device says of each of its resources, and of no other, which side is the truth
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-030]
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
          its authority is an object: $type($device.fidelity.authority ?? null) = 'object'
      - let:
          authority: $device.fidelity.authority
          resources: $list($device.resources.resource_id)
        assert:
          it covers every resource:
            none: $missing($resources, $keys($authority))
          it names no other:
            none: $missing($keys($authority), $resources)
          each side is the hardware or the model:
            none: $missing($list($keys($authority).$lookup($authority, $)), ['hardware', 'model'])

detail: "{{ $count($hybrids) }} hybrid device(s) give an authority for exactly their resources"

catches:
  one word stands for the whole device:
    subject: &hybrid
      reference: arm
      manifest: { mode: hybrid, fidelity.authority: { arm: hardware, world: model } }
    fails: its authority is an object
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority": hardware }
  a resource is left out:
    subject: *hybrid
    fails: it covers every resource
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority.arm": null }
  a resource is named that the device lacks:
    subject: *hybrid
    fails: it names no other
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority.gripper": model }
  both sides are the truth:
    subject: *hybrid
    fails: each side is the hardware or the model
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.authority.arm": both }
