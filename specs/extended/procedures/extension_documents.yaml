# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: extension_documents
name: gives the class documents of the extensions among these bindings; none from a manifest file, or at CL0
takes: [of]

steps:
  - let:
      extensions: $list($of[$not(catalogued)])
      # Class documents are owed from CL1 on (CAP-033).
      owed: $exists($hello) and $run.level != 'CL0'
  - { when: $owed, use: class_documents, with: { of: $extensions }, as: documents }
  - { when: "$not($owed) and $extensions != []", note: the class documents of extensions were not read }

gives: $documents ?? []
