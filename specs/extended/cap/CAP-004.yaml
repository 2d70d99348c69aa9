# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-004
name: a class's input and output are closed, unless an extension flags them as open
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [CAP-004]
required: false

steps:
  - { use: class_documents, with: { of: $bindings }, as: documents }
  - for_each: $documents
    each: document
    label: "{{ $document.capability_id }}"
    steps:
      - let: { entry?: $classOf($document.capability_id) }
      - for_each: [input_schema, output_schema]
        each: member
        label: "{{ $member }}"
        steps:
          - let:
              schema: $lookup($document, $member)
              further: $schema.additionalProperties ?? null
              closed_in_catalogue: $exists($entry) and $lookup($entry, $member).additionalProperties = false
            assert:
              # The empty schema means the same as true.
              it is open only with x-mhs-open:
                when: $further in [true, {}]
                that: ($schema.`x-mhs-open` ?? false) = true
              # The catalogue itself opens one: the patch of cap.device.configure.v1.
              a core class is not opened where the catalogue closes it:
                when: $closed_in_catalogue
                that: $not($further in [true, {}])
              # In compatibility mode a binding's own schema is served as it stands (CORE-160, CORE-161).
              it says that it is closed:
                when: $closed_in_catalogue
                that: $further in [false]
                else: warn

detail: "{{ $count($documents) }} class document(s) are closed or flagged"

catches:
  an extension takes any input, and does not say so:
    subject: conveyor
    fails: it is open only with x-mhs-open
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.input_schema.additionalProperties: true }
  a core class is opened with the flag:
    subject: conveyor
    fails: a core class is not opened where the catalogue closes it
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response:
          result.schema.output_schema: { type: object, additionalProperties: true, x-mhs-open: true }
  a core class is open for want of a word:
    subject: conveyor
    fails: it says that it is closed
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.input_schema.additionalProperties: null }
  an extension is opened with the empty schema:
    subject: conveyor
    fails: it is open only with x-mhs-open
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.input_schema.additionalProperties: {} }
