# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: class_documents
name: asks mhs.schema.get for the class of each of these bindings; gives the documents
takes: [of]

steps:
  - for_each: $distinct($list($of.capability_id))
    each: id
    may_be_empty: true
    label: "{{ $id }}"
    steps:
      - call: mhs.schema.get
        params: { ref: $id }
        as: served
        assert:
          the answer is the document of that class: $served.schema.capability_id = $id
    gives: $served.schema
    as: documents

gives: $documents
