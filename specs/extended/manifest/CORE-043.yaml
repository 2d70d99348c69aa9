# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-043
name: every declared limit can be enforced as it is written
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CORE-043, CORE-040, CORE-041]
required: false

let:
  bound: { type: [number, array], items: { type: number }, minItems: 1 }
  # CORE-040
  form_of_a_rule:
    type: object
    additionalProperties: false
    properties:
      min: $bound
      max: $bound
      allowed: { type: array, items: { type: [string, number, boolean] } }
      unit: { type: string }
      names: { type: array, items: { type: string } }
      reason: { type: string }
      source: { enum: [vendor_doc, upstream_code, class_default, operator] }
      ref: { type: string }
      per: { enum: [session, rolling_1h, rolling_24h, rolling_7d] }
    allOf:
      - if: { required: [source], properties: { source: { enum: [vendor_doc, upstream_code] } } }
        then: { required: [ref] }
      - if: { required: [per] }
        then: { required: [max], properties: { max: { type: number } } }

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          envelope_keys: $keys($device.safety.envelope ?? {})
          bound_classes: $list($device.capabilities.capability_id)
        assert:
          each envelope key is a capability id or pattern:
            none: $envelope_keys[$not($matches($, '^(x-)?cap[.]([A-Za-z0-9_.-]+[.]v[0-9]+|([A-Za-z0-9_.-]+[.])?[*])$'))]
          each envelope key matches a binding:
            none: >-
              $filter($envelope_keys, function($key) {
                $not($startsWith($key, 'x-cap.mhs-test.')) and $none($bound_classes.$covers($key, $))
              })
      - for_each: $writtenLimits($device)
        may_be_empty: true
        each: limit
        label: "{{ $limit.capability_id }} {{ $limit.path }}"
        steps:
          - let:
              placed: $list($limit.rules[$exists(field)])
              spelt_out: $list($placed[$type(rule) = 'object'])
            assert:
              each path leads to a field of the input:
                none: $limit.rules[origin != 'class' and $not($exists(field))].origin
              each rule has only known members and values:
                none: $placed[$json(rule) != '"operator_required"' and $not($checkValue($form_of_a_rule, rule).valid)].rule
          - let:
              mistyped: >-
                $list($spelt_out[$not('integer' in field.types) and (
                  $exists(rule.min) or $exists(rule.max)
                  or ($exists(rule.allowed) and $not('string' in field.types or 'boolean' in field.types))
                )])
              misfitted: $list($spelt_out[$missing(widths, field.lengths) != []])
              in_another_unit: $list($spelt_out[$exists(rule.unit) and field.units != [] and $not(rule.unit in field.units)])
              # A limit of the class that does not fit this binding's field is no fault; it does not apply.
              applying: $missing($spelt_out, $append($mistyped, $append($misfitted, $in_another_unit)))
              bounds: $list($applying.bounds)
              sets: $list($applying[$exists(rule.allowed)])
              allowed_by_all: >-
                $sets = [] ? [] : $list($filter($sets[0].rule.allowed, function($member) {
                  $all($sets.($missing([$member], rule.allowed) = []))
                  and ($type($member) != 'number' or $all($bounds[element = null].(end = 'min' ? $member >= at : $member <= at)))
                }))
            assert:
              each bound is on a field of a type that can be bounded:
                none: $mistyped[origin != 'class'].rule
              per-element bounds fit their array:
                none: $misfitted[origin != 'class'].rule
              each unit is that of its field:
                none: $in_another_unit[origin != 'class'].rule.unit
              class, binding and envelope leave some value: >-
                ($sets = [] or $allowed_by_all != []) and $all($bounds[end = 'min'].(
                  $least := $;
                  $all($bounds[end = 'max' and (element = null or $least.element = null or element = $least.element)].(at >= $least.at))
                ))
              they agree on the unit, and on the names of the elements: >-
                $count($distinct($list($applying[(rule.unit ?? '') != ''].rule.unit))) <= 1
                and $count($distinct($list($applying[$exists(rule.names)].$json(rule.names)))) <= 1

detail: "the limits of {{ $count($devices) }} device(s) can be enforced"

catches:
  a path is misspelt:
    subject: conveyor
    fails: each path leads to a field of the input
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.tick: { max: 10 }
  an envelope path fits none of its bindings:
    subject: conveyor
    fails: each path leads to a field of the input
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.envelope: { cap.world.*: { speed: { max: 10 } } }
  a member is misspelt:
    subject: conveyor
    fails: each rule has only known members and values
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { maxx: 10 }
  a budget has a window of its own invention:
    subject: conveyor
    fails: each rule has only known members and values
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { max: 10, per: fortnight }
  a text has a maximum:
    subject: bench
    fails: each bound is on a field of a type that can be bounded
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.actuation.pump.v1'].limits.direction: { max: 10 }
  a scalar has a bound for each element:
    subject: conveyor
    fails: per-element bounds fit their array
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { max: [10, 20] }
  microlitres are limited in millilitres:
    subject: bench
    fails: each unit is that of its field
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.actuation.pump.v1'].limits.volume.unit: mL
  the envelope starts above the binding's maximum:
    subject: bench
    fails: class, binding and envelope leave some value
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.envelope: { cap.actuation.pump.v1: { flow_rate: { min: 600 } } }
  the envelope and the binding name the joints differently:
    subject: arm
    fails: they agree on the unit, and on the names of the elements
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.motion.joint_position.v1'].limits.joint_positions.names: [shoulder, elbow]
          result.devices[0].safety.envelope: { cap.motion.joint_position.v1: { joint_positions: { names: [left, right] } } }
  the envelope is keyed by a field:
    subject: conveyor
    fails: each envelope key is a capability id or pattern
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.envelope: { ticks: { ticks: { max: 10 } } }
  the envelope limits a class that is not bound:
    subject: conveyor
    fails: each envelope key matches a binding
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.envelope: { cap.world.steps.v1: { ticks: { max: 10 } } }
