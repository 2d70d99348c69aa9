# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-008
name: every class document that is served is valid by the standard's schema
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CAP-008]
required: false

steps:
  - { use: class_documents, with: { of: $bindings }, as: documents }
  - for_each: $documents
    each: document
    label: "{{ $document.capability_id }}"
    steps:
      - assert:
          the document is valid:
            none: $schemaErrors('capability', $document)

detail: "{{ $count($documents) }} class document(s) are valid"

catches:
  a document has no summary:
    subject: conveyor
    fails: the document is valid
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.summary: null }
  an extension nests its hazards under semantics:
    subject: conveyor
    fails: the document is valid
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.semantics: { hazards: [pinch] } }
