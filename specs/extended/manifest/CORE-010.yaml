# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-010
name: no class is bound twice to one resource
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CORE-010]
required: false

assertions:
  each pair of class and resource appears once on its device:
    none: $duplicates($list($bindings.(capability_id & ' on ' & resource & ' of ' & device_id)))

detail: "{{ $count($bindings) }} binding(s) are distinct"

catches:
  a valve has two bindings, and so two sets of limits:
    subject: bench
    fails: each pair of class and resource appears once on its device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['cap.actuation.valve.v1'].resource": outlet }
