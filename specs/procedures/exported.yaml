# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: exported
name: exports the evidence without a session; it must hold a receipt once the endpoint has given one
takes: []

steps:
  - { call: mhs.evidence.export, may_fail_with: [MHS.AUTH.*, MHS.SESSION.*, MHS.EVIDENCE.EXPORT_TOO_LARGE], as: answer }
  - needs:
      # Of anyone else a session may be demanded (EVID-002).
      a caller who may read evidence:
        that: $step.answer.mhs_code in [null, 'MHS.EVIDENCE.EXPORT_TOO_LARGE']
        remedy: run with the token of a principal who may read evidence
      a log that fits in one export:
        that: $step.answer.outcome != 'error'
        remedy: start the endpoint with a shorter log
  - let: { bundle: $answer.bundle ?? $answer }
  - needs:
      something to have been logged:
        that: $bundle.receipts != [] or $run.receipts != []
        remedy: run it after a test that sends a command
  - assert:
      the bundle holds a receipt: { some: $bundle.receipts }

gives: $bundle
