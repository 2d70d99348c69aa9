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
      - for_each: [input_schema, output_schema]
        each: member
        label: "{{ $member }}"
        steps:
          - let:
              schema: $lookup($document, $member)
              is_open: $json($schema.additionalProperties ?? null) = 'true'
              entry?: $classOf($document.capability_id)
            assert:
              it is open only with x-mhs-open: $not($is_open) or ($schema.`x-mhs-open` ?? false) = true
              # The catalogue itself opens one: the patch of cap.device.configure.v1.
              a core class is open only where the catalogue is:
                when: $exists($entry)
                that: $not($is_open) or $lookup($entry, $member).additionalProperties = true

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
    fails: a core class is open only where the catalogue is
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response:
          result.schema.output_schema: { type: object, additionalProperties: true, x-mhs-open: true }
