# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: in_chain
name: the exported log holds a receipt, properly linked; gives the link that it has there
takes: [receipt]

steps:
  - { use: exported, as: bundle }
  - let: { logged: "$list($bundle.receipts[receipt_id = $receipt.receipt_id])" }
    assert:
      the log holds the receipt once, with its status: $list($logged.status) = [$receipt.status]
  - let: { link: "$logged[0].evidence" }
    assert:
      its link recomputes: $link.digest = $linkDigest($logged[0], $link.prev_digest)

gives: $link
