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
          limited: $list($keys($binding.limits)[$any($keys($lookup($binding.limits, $)).($ in ['min', 'max', 'allowed']))])
          paths: $append($append($limited, $binding.operator_required), $list($binding.cumulative.path))
          # A limit on a list, or on an object, covers what is in it.
          bounded: $list($paths.$replace($, /\[[^\]]*\]/, ''))
          numbers: $list($numericFields($binding.input_schema).$replace(path, /\[[^\]]*\]/, ''))
          by_index: $list($paths[$matches($, '^[^\\[]+\\[[0-9]+\\]$')])
          whole: $list($missing($paths, $by_index).$replace($, /\[[^\]]*\]/, ''))
          piecemeal: $missing($list($by_index.$substringBefore($, '[')), $whole)
          # A list that is optional shows only in an input that lies on one of its bounds.
          inputs: "$piecemeal = [] ? [] : $append([$binding.input ?? {}], $list($boundInputs($binding).input))"
        assert:
          each number has a limit, or waits for the operator's:
            none: $filter($numbers, function($path) { $none($list($bounded.$startsWith($path & '.', $ & '.'))) })
          a list that is limited by index has a limit on each element:
            none: $distinct($list($inputs.$leaves($)[$replace(path, /\[\d+\]$/, '') in $piecemeal and $not(path in $by_index)].path))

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
  only the first joint has one:
    subject:
      reference: arm
      manifest:
        device_id: mhs://localhost:7400/arm/fake
        capabilities['cap.motion.cartesian_pose.v1']: null
        capabilities['cap.world.reset.v1']: null
        capabilities['cap.world.seed.v1']: null
        capabilities['cap.motion.home.v1']: null
    fails: a list that is limited by index has a limit on each element
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.motion.joint_position.v1'].limits: { "joint_positions[0]": { min: -1, max: 1 } }
      - on: mhs.devices.get
        response: { "result.capabilities['cap.motion.joint_position.v1']": null }
  only the first of two optional offsets has one:
    subject:
      reference: conveyor
      manifest:
        device_id: mhs://localhost:7400/conveyor/fake
        capabilities['x-cap.mhs-reference.start.v1'].input_schema.properties.offsets:
          { type: array, minItems: 2, maxItems: 2, items: { type: number, x-mhs-unit: mm } }
        capabilities['x-cap.mhs-reference.start.v1'].limits.offsets: { min: -1, max: 1 }
    fails: a list that is limited by index has a limit on each element
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.start.v1'].limits:
            { speed_mm_s: { min: 0, max: 100 }, "offsets[0]": { min: -1, max: 1 } }
      - on: mhs.devices.get
        response: { "result.capabilities['x-cap.mhs-reference.start.v1']": null }
