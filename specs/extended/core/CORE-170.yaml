# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-170
name: the evidence goes on over a restart, as one chain
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-170]
required: false

steps:
  - { use: logging_binding, as: target }
  - use: keeping_state
  - { use: turned_down, with: { command: { to: $target } }, as: before }
  - { use: restarted, with: { of: $target, killed: true } }
  - { use: turned_down, with: { command: { to: $target } }, as: after }
  - { use: exported, as: bundle }
  - { use: verified_chain, with: { bundle: $bundle } }

assertions:
  the receipt from before the kill is there, as it was:
    some: $bundle.receipts[receipt_id = $before.receipt_id and evidence = ($before.evidence ?? evidence)]
  so is the one from after it:
    some: $bundle.receipts[receipt_id = $after.receipt_id]

detail: "{{ $count($bundle.receipts) }} receipts of two runs form one chain"

catches:
  the evidence is written only on a clean exit:
    subject: conveyor
    forgets: when killed
    fails: the receipt from before the kill is there, as it was
  each run begins a chain of its own:
    subject: conveyor
    fails: each receipt follows the one before it
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[1].evidence.prev_digest": $response.result.genesis.digest }
  the export is of the old file alone:
    subject: conveyor
    fails: so is the one from after it
    rules:
      - on: mhs.command
        when: $count($list($history[request.method = 'mhs.command'])) > 0
        response: { result.receipt_id: $ulid() }
