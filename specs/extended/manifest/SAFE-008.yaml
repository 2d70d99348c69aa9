# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-008
name: a binding never lowers the risk of its class, and a raised risk is shown
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [SAFE-008, CORE-012]
required: false

steps:
  - pick_all: $bindings[catalogued or $exists(declared.semantics.risk_class)]
    as: rated
    needs: a binding of a catalogued class, or one that states its risk
  - for_each: $rated
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - call: mhs.schema.get
        to: $binding
        params: { ref: $binding.capability_id, resource: $binding.resource }
        as: served
        assert:
          the answer is the document of that class: $served.schema.capability_id = $binding.capability_id
      - pick: $run.published[device_id = $binding.device_id]
        as: fetched
      - pick: $fetched.capabilities[capability_id = $binding.capability_id and resource = $binding.resource]
        as: entry
      - let:
          documented: $served.schema.risk_class ?? $served.schema.safety.risk_class ?? 'R0'
          # An extension's class is the document that is served, unless hardware has raised it to its own risk.
          inherited: $binding.hardware and $documented = $binding.device.safety.risk_class
          least: "$binding.class.risk_class ?? ($inherited ? 'R0' : $documented)"
          # The standard names no member for a binding's risk. These are the places where it can stand.
          stated: >-
            $value([
              $binding.declared.semantics.risk_class ?? $least,
              $served.schema.risk_class ?? $least,
              $binding.catalogued ? $served.schema.safety.risk_class ?? $least : $documented
            ])
          shown: $entry.semantics.risk_class ?? 'R0'
        assert:
          its risk is not below its class's:
            none: $stated[$ < $least]
          devices.get shows a raised risk, on the binding or as the device's:
            none: $stated[$ > $least and $ > $shown and $ > $fetched.safety.risk_class]

detail: "{{ $count($rated) }} binding(s) keep or raise the risk of their class"

catches:
  a transfer declares itself harmless:
    subject: lab
    fails: its risk is not below its class's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].semantics: { risk_class: R0 }
  a transfer is served with a lower risk:
    subject: lab
    fails: its risk is not below its class's
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.risk_class: R1 }
  only the safety block of a transfer is lowered:
    subject: lab
    fails: its risk is not below its class's
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.risk_class: R2, result.schema.safety: { risk_class: R1 } }
  devices.get hides that a valve is R2:
    subject:
      reference: conveyor
      manifest:
        safety.risk_class: R2
        capabilities['cap.actuation.valve.v1'].semantics: { risk_class: R2 }
    fails: devices.get shows a raised risk, on the binding or as the device's
    rules:
      - on: mhs.devices.get
        response:
          result.safety.risk_class: R1
          result.capabilities['cap.actuation.valve.v1'].semantics: null
  another class is served:
    subject: conveyor
    fails: the answer is the document of that class
    rules:
      - on: mhs.schema.get
        response: { result.schema.capability_id: cap.motion.home.v1 }
  an extension's binding is milder than its class:
    subject: conveyor
    fails: its risk is not below its class's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].semantics: { risk_class: R0 }
