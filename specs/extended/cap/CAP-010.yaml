# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-010
name: a class names its effects in the standard's vocabulary
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [CAP-010]
required: false

steps:
  - { use: class_documents, with: { of: $bindings }, as: documents }
  # The member is optional. A core class without it differs from the catalogue, which CAP-046 finds.
  - pick_all: $documents[$exists(effects)]
    as: described
    needs: a class document that lists effects
  - for_each: $described
    each: document
    label: "{{ $document.capability_id }}"
    steps:
      - { use: own_effects, with: { document: $document }, as: own }
      - if: $exists($classOf($document.capability_id))
        then:
          - assert:
              a core class has core effects only: { none: $own }
              it lists all that the catalogue says it can cause:
                none: $missing($classOf($document.capability_id).effects, $document.effects)
        else:
          - assert:
              any other effect of an extension is an x- token:
                none: $own[$not($startsWith($, 'x-'))]
              # Above R0 a class has a physical effect, unless its risk is only that of its device.
              an action above R0 names some effect:
                when: $document.verb != 'read' and [$document.risk_class ?? 'R0', $document.safety.risk_class ?? 'R0'] != ['R0', 'R0']
                some: $document.effects[$ != 'none']
                else: warn

detail: "{{ $count($described) }} class document(s) keep to the vocabulary"

catches:
  an extension makes up a core effect:
    subject: conveyor
    fails: any other effect of an extension is an x- token
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.start.v1'
        response: { result.schema.effects: [motion.belt] }
  a core class has a vendor's effect:
    subject: conveyor
    fails: a core class has core effects only
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.effects: [simulation.advance, x-acme.tick] }
  a transfer does not mention the tip that it uses up:
    subject: lab
    fails: it lists all that the catalogue says it can cause
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.effects: [material.transfer] }
  an extension that runs the belt is said to cause nothing:
    subject: conveyor
    fails: an action above R0 names some effect
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.start.v1'
        response: { result.schema.effects: [], result.schema.risk_class: R1 }
  the same, with its risk class under safety:
    subject: conveyor
    fails: an action above R0 names some effect
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.start.v1'
        response: { result.schema.effects: [], result.schema.risk_class: null, result.schema.safety: { risk_class: R1 } }
