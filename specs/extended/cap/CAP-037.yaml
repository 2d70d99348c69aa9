# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-037
name: an extension's binding pins its contract with a digest
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-037]
required: false

steps:
  - pick_all: $bindings[$covers(['x-cap.*', 'cap.x.*'], capability_id)]
    as: extensions
    needs: a binding of an extension class
  - for_each: $extensions.declared
    each: declared
    label: "{{ $declared.capability_id }}"
    steps:
      - assert:
          it has an x-mhs-schema-digest: $isDigest($declared.`x-mhs-schema-digest`)
      - let:
          inline: $sift($declared, function($schema, $key) { $key in ['input_schema', 'output_schema'] }) ?? {}
          pin: $declared.`x-mhs-schema-digest`
      # device.schema.json, which outranks the chapter, has a binding with inline schemas pin those and not its class document.
      # With only one of them, either may be meant.
      - if: $count($keys($inline)) = 2
        then:
          - assert:
              that is the digest of its two schemas: $pin = $digest($inline)
        else:
          - { use: extension_documents, with: { of: "$list($extensions[capability_id = $declared.capability_id])" }, as: documents }
          - assert:
              without inline schemas, that is the digest of its class document:
                when: $documents != []
                that: >-
                  $pin = $digest($documents[0])
                  or ($inline != {} and $pin in [$digest($inline), $digest($merge([{ 'output_schema': {} }, $inline]))])
          - when: $documents = []
            untested: its digest was not compared with its class document
            remedy: test the running endpoint, at CL1 or above

detail: "{{ $count($extensions) }} extension binding(s) are pinned"

catches:
  there is no digest:
    subject: conveyor
    fails: it has an x-mhs-schema-digest
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1']['x-mhs-schema-digest']: null
  the contract has changed under its digest:
    subject: conveyor
    fails: that is the digest of its two schemas
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].input_schema.properties.force: { type: boolean }
  the digest is not that of the document that is served:
    subject: conveyor
    fails: without inline schemas, that is the digest of its class document
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].output_schema: null
