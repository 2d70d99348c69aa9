# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: exported
name: exports the evidence without a session; it must hold a receipt
takes: []

steps:
  - { call: mhs.evidence.export, as: answer }
  - let: { bundle: $answer.bundle ?? $answer }
    assert:
      the bundle holds a receipt: $count($bundle.receipts) > 0

gives: $bundle
