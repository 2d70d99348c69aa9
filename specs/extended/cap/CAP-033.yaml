# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-033
name: the endpoint binds a class, and serves the document of each that it binds
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CAP-033]
required: false

steps:
  - assert:
      a core class or an extension is bound:
        some: $bindings[catalogued or $covers(['x-cap.*', 'cap.x.*'], capability_id)]
  - { use: class_documents, with: { of: $bindings }, as: documents }

assertions:
  # An x-cap class is private, so in no registry (CAP-035); whether its namespace counts, the text leaves open.
  some bound class is not private:
    some: $bindings[catalogued or $covers(['cap.x.*'], capability_id)]
    else: warn
  each document has an input and an output schema:
    none: $documents[$type(input_schema ?? null) != 'object' or $type(output_schema ?? null) != 'object'].capability_id

detail: "{{ $count($documents) }} class document(s) are served"

catches:
  an extension's document cannot be had:
    subject: conveyor
    fails: mhs.schema.get is answered without an error
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        request: { params.ref: x-cap.mhs-reference.absent.v1 }
  every id gets the same document:
    subject: conveyor
    fails: the answer is the document of that class
    rules:
      - on: mhs.schema.get
        request: { params.ref: cap.world.step.v1 }
  a document is only a name:
    subject: conveyor
    fails: each document has an input and an output schema
    rules:
      - on: mhs.schema.get
        response: { result.schema: { capability_id: $request.params.ref } }
  nothing is bound:
    subject: conveyor
    fails: a core class or an extension is bound
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities": [] }
  only private classes are bound:
    subject: conveyor
    fails: some bound class is not private
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities: $list($response.result.devices[0].capabilities[$startsWith(capability_id, 'x-cap.')])
