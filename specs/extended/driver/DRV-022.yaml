# yaml-language-server: $schema=../../schemas/spec.schema.json
id: DRV-022
name: a driver of hardware above R0 limits every number that it takes
about: driver
level: CL3
group: base
sends: nothing
spec_ref: [DRV-022]
required: false

steps:
  # A fake takes such a number, and the hardware then refuses it. A fake's id ends so (DRV-013).
  - pick_all: >-
      $bindings[
        (hardware or $endsWith(device_id, '/fake')) and device.safety.risk_class != 'R0' and actuates and $not(stop or hook)
        and $count($numericFields(input_schema)) > 0
      ]
    as: numeric
    needs: hardware above R0, or its fake, with a binding that takes a number
  - for_each: $numeric
    each: binding
    label: "{{ $binding.device_id }}: {{ $binding.capability_id }}"
    steps:
      - let:
          # A limit on a list, or on an object, covers what is in it.
          bounded: >-
            $list($append($append($keys($binding.limits), $binding.operator_required), $list($binding.cumulative.path))
              .$replace($, /\[[^\]]*\]/, ''))
          numbers: $list($numericFields($binding.input_schema).$replace(path, /\[[^\]]*\]/, ''))
        assert:
          each number has a limit, or waits for the operator's:
            none: $filter($numbers, function($path) { $none($list($bounded.$startsWith($path & '.', $ & '.'))) })

detail: "{{ $count($numeric) }} binding(s) limit all their numbers"

catches:
  a speed has no limit:
    subject: { reference: conveyor, manifest: { device_id: "mhs://localhost:7400/conveyor/fake" } }
    fails: each number has a limit, or waits for the operator's
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['x-cap.mhs-reference.start.v1'].limits": null }
      - on: mhs.devices.get
        response: { "result.capabilities['x-cap.mhs-reference.start.v1']": null }
