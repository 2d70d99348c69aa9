# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-012
name: a rejected receipt enters the chain
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-012]
required: false

steps:
  - { use: logging_binding, as: live }
  - { use: turned_down, with: { command: { to: $live } } }
  - { use: turned_down, with: { command: { to: $live } }, as: receipt }
  - { use: in_chain, with: { receipt: $receipt }, as: link }

detail: "the refusal is number {{ $link.seq }} of the chain"

catches:
  refusals are not logged:
    subject: conveyor
    fails: the log holds the receipt once, with its status
    rules:
      - on: mhs.command
        response: { result.receipt_id: $ulid() }
  a refusal is listed but not linked:
    subject: conveyor
    fails: its link recomputes
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[1].evidence.digest": "$response.result.receipts[1].evidence.prev_digest" }
  a refusal gets a link, and the head stays where it was:
    subject: conveyor
    fails: the next receipt, or else the head, follows it
    rules:
      - on: mhs.evidence.export
        response: { result.head_digest: "$response.result.receipts[0].evidence.prev_digest" }
  every refusal is linked to the genesis:
    subject: conveyor
    fails: it follows the receipt before it
    rules:
      - on: mhs.evidence.export
        response:
          result.receipts[1].evidence.prev_digest: $response.result.receipts[0].evidence.prev_digest
          result.receipts[1].evidence.digest: $linkDigest($response.result.receipts[1], $response.result.receipts[0].evidence.prev_digest)
