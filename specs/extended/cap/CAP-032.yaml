# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-032
name: an extension's own effects carry a vendor's name and are explained in its notes
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [CAP-032]
required: false

steps:
  - { use: class_documents, with: { of: "$list($bindings[$not(catalogued)])" }, as: documents }
  - for_each: $documents
    each: document
    may_be_empty: true
    steps:
      - { use: own_effects, with: { document: $document }, as: own }
    gives: { class: $document.capability_id, tokens: $own, notes: "$document.notes ?? ''" }
    as: classes
  - pick_all: $classes[tokens != []]
    as: inventive
    needs: an extension class with an effect of its own
  - for_each: $inventive
    each: class
    label: "{{ $class.class }}"
    steps:
      - let: { words: "$replace($lowercase($class.notes), /[-_.\\s]+/, ' ')" }
        assert:
          each token has the form x-vendor.token:
            none: $class.tokens[$not($matches($, '^x-[^.]+[.].+$'))]
          the notes mention each:
            # With or without the vendor's name, and however its words are joined.
            none: $class.tokens[$not($contains($words, $replace($lowercase($substringAfter($, '.')), /[-_.]+/, ' ')))]

detail: "{{ $count($list($classes.tokens)) }} extension effect(s) are namespaced and documented"

catches:
  a token names no vendor:
    subject: bench
    fails: each token has the form x-vendor.token
    rules:
      - when: $request.params.ref = 'x-cap.mhs-run.soak.v1'
        response: { result.schema.effects: [x-wetting] }
  a token is not explained:
    subject: bench
    fails: the notes mention each
    rules:
      - when: $request.params.ref = 'x-cap.mhs-run.soak.v1'
        response: { result.schema.notes: null }
