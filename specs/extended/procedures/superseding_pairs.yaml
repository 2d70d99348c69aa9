# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: superseding_pairs
name: gives each `old` binding with the `new` one that supersedes it on the same resource, where both may be commanded
takes: []

steps:
  # Only an extension can supersede a class: none in the catalogue does.
  - { use: class_documents, with: { of: "$list($bindings[$not(catalogued)])" }, as: documents }
  - let: { usable: "$list($bindings[runnable])" }
  - for_each: $usable[$not(catalogued)]
    may_be_empty: true
    each: new
    steps:
      - { pick: "$documents[capability_id = $new.capability_id]", as: document }
    gives:
      new: $new
      old?: >-
        $usable[capability_id = ($document.supersedes ?? null) and device_id = $new.device_id and resource = $new.resource][0]
    as: candidates
  - pick_all: $candidates[$exists(old)]
    as: pairs
    needs: a class that is bound beside its predecessor

gives: $pairs
