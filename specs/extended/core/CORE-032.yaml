# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-032
name: each fact of a reference file has a text and a source, and one from a document or code says where
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [CORE-032]
required: false

let:
  path_and_line: "^.+:[0-9]+(-[0-9]+)?$"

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
          one from a document or code has a ref:
            when: ($fact.source ?? null) in ['vendor_doc', 'upstream_code']
            that: $trim($fact.ref ?? '') != ''
          one from code cites a path and a line:
            when: ($fact.source ?? null) = 'upstream_code'
            that: $matches($fact.ref ?? '', $path_and_line)
          # The schema, which outranks the rule, also admits the page of a manual.
          so does one from a document:
            when: ($fact.source ?? null) = 'vendor_doc'
            that: $matches($fact.ref ?? '', $path_and_line)
            else: warn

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
    fails: so does one from a document
    rules:
      - { on: mhs.devices.get, response: { "result.reference.facts[0].ref": MANUAL.md } }
  a fact cites nothing:
    subject: *factual
    fails: one from a document or code has a ref
    rules:
      - { on: mhs.devices.get, response: { "result.reference.facts[0].ref": null } }
  a fact cites a whole source file:
    subject: *factual
    fails: one from code cites a path and a line
    rules:
      - { on: mhs.devices.get, response: { "result.reference.facts[0].source": upstream_code, "result.reference.facts[0].ref": belt.py } }
