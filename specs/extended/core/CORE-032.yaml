# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-032
name: each fact of a reference file has a text and a source, and one from a document or code says where
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [CORE-032]
required: false

steps:
  - pick_all: $list($run.published[$exists(reference.facts)].reference.facts)
    as: facts
    needs: a reference file that states a fact
  - for_each: $facts
    each: fact
    label: "{{ $fact.text ?? $json($fact) }}"
    steps:
      - assert:
          it has a text and a known source: >-
            $trim($fact.text ?? '') != '' and ($fact.source ?? null) in ['vendor_doc', 'upstream_code', 'operator', 'interview']
          it cites a path and a line:
            when: ($fact.source ?? null) in ['vendor_doc', 'upstream_code']
            that: $matches($fact.ref ?? '', '^.+:[0-9]+(-[0-9]+)?$')

detail: "{{ $count($facts) }} fact(s) have a source"

catches:
  a fact comes from nowhere:
    subject: &factual
      reference: conveyor
      manifest: { reference: { facts: [{ text: The belt is two metres long, source: vendor_doc, ref: "MANUAL.md:4" }] } }
    fails: it has a text and a known source
    rules:
      - { on: mhs.devices.get, response: { "result.reference.facts[0].source": null } }
  a fact cites a whole manual:
    subject: *factual
    fails: it cites a path and a line
    rules:
      - { on: mhs.devices.get, response: { "result.reference.facts[0].ref": MANUAL.md } }
