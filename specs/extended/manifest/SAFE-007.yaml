# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-007
name: a device's risk class is that of its riskiest binding, raised risks included
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [SAFE-007, CORE-012]
required: false

steps:
  - { use: extension_documents, with: { of: $bindings }, as: documents }
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          own: $list($bindings[device_id = $device.device_id])
          risk: $device.safety.risk_class
      # A document may show the risk of the binding that it is asked for, so another device's will not do.
      - for_each: $own[capability_id in $list($documents.capability_id)]
        may_be_empty: true
        each: binding
        steps:
          - { call: mhs.schema.get, to: $binding, params: { ref: $binding.capability_id, resource: $binding.resource }, as: served }
        gives: $served.schema
        as: extensions
      - let:
          of_classes: >-
            $append($list($own[catalogued].class.risk_class), $list($extensions.($append(risk_class ?? 'R0', safety.risk_class ?? 'R0'))))
          of_bindings: $list($own[$exists(declared.semantics.risk_class)].declared.semantics.risk_class)
        assert:
          no bound class is riskier than the device:
            none: $of_classes[$ > $risk]
          no binding raises its risk above the device's:
            none: $of_bindings[$ > $risk]
          # CORE-012 makes the maximum a floor, so a higher risk is no fault.
          some binding is as risky as the device:
            when: $all($own.catalogued)
            that: $risk in $append($of_classes, $of_bindings)
            else: note

detail: "{{ $count($devices) }} device(s) are as risky as their bindings"

catches:
  a device goes by its mildest class:
    subject: lab
    fails: no bound class is riskier than the device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.risk_class": R0 }
  a valve is raised to R3, and its device is not:
    subject: bench
    fails: no binding raises its risk above the device's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.actuation.valve.v1'].semantics: { risk_class: R3 }
  a device leaves out its extension:
    subject: conveyor
    fails: no bound class is riskier than the device
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.risk_class: R3 }
  an extension's safety block is riskier than its heading:
    subject: conveyor
    fails: no bound class is riskier than the device
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.risk_class: R1, result.schema.safety: { risk_class: R3 } }
