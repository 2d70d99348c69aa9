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
          has_both: $count($keys($inline)) = 2
          pins_inline: "$inline != {} and $pin in [$digest($inline), $digest($merge([{ 'output_schema': {} }, $inline]))]"
      # The chapter has a binding pin its class document, and device.schema.json its inline schemas. Either pins the contract.
      - if: $not($pins_inline)
        then:
          - { use: extension_documents, with: { of: "$list($extensions[capability_id = $declared.capability_id])" }, as: documents }
          - assert:
              that is the digest of its inline schemas, or of its class document:
                when: $documents != []
                that: $pin in $list($documents.$digest($))
          - assert:
              beside two inline schemas it is theirs, as device.schema.json asks: { that: $not($has_both), else: warn }
          - when: $documents = [] and $not($has_both)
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
    fails: that is the digest of its inline schemas, or of its class document
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].input_schema.properties.force: { type: boolean }
  the digest is not that of the document that is served:
    subject: conveyor
    fails: that is the digest of its inline schemas, or of its class document
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].output_schema: null
  the class document is pinned in place of the two schemas:
    subject: conveyor
    fails: beside two inline schemas it is theirs, as device.schema.json asks
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1']['x-mhs-schema-digest']: >-
            $digest({ 'capability_id': 'x-cap.mhs-reference.feed.v1' })
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema: { capability_id: $request.params.ref } }
