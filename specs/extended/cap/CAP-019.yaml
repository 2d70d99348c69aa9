# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-019
name: no binding claims more determinism than its class without a validation record
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-019]
required: false

let:
  strength: { none: 0, statistical: 1, seeded: 2, exact: 3 }
  # The standard gives the reference no form, so any note that touches on the matter may be one, as may any document.
  topic: 'validat|verif|qualif|repeatab|reproducib|determinism|://|\b(record|report|certificate|study|tested|test (run|result|log)|evidence|see)(s|ed)?\b'

steps:
  # The catalogue gives the determinism of a core class, and its own document that of an extension.
  - { use: extension_documents, with: { of: "$list($bindings[$exists(declared.determinism)])" }, as: served }
  - pick_all: >-
      $bindings[$exists(declared.determinism) and (catalogued or capability_id in $list($served[$exists(determinism)].capability_id))]
    as: claiming
    needs: a binding that states its determinism, of a class that states one too
  - for_each: $claiming
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - let:
          class: $binding.class ?? $served[capability_id = $binding.capability_id][0]
          # The catalogue's own notes cite no validation.
          notes: >-
            $list($leaves([$binding.device.profile ?? {}, $binding.catalogued ? '' : $lookup($class, 'notes') ?? '']).$lowercase($string(value)))
          cited: >-
            $keys($binding.device.fidelity.validation ?? {}) != [] or ($binding.device.profile.docs ?? []) != []
            or $exists($notes[$matches($, $topic)])
          stronger: $lookup($strength, $binding.declared.determinism) > $lookup($strength, $class.determinism)
        assert:
          no claim is stronger than its class's, unless the device cites a validation: $not($stronger) or $cited
      - when: $stronger
        untested: a stronger claim may cite a validation, which a person has to read

detail: "{{ $count($claiming) }} binding(s) state their determinism"

catches:
  pipetting is said to be exact:
    subject: lab
    fails: no claim is stronger than its class's, unless the device cites a validation
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].determinism: exact
  the profile's notes speak only of other things:
    subject: lab
    fails: no claim is stronger than its class's, unless the device cites a validation
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].determinism: exact
          result.devices[0].profile: { operating_notes: ["The tip holds 200 uL."] }
  an extension's binding claims more than its own class:
    subject: conveyor
    fails: no claim is stronger than its class's, unless the device cites a validation
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].determinism: exact
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.determinism: statistical }
