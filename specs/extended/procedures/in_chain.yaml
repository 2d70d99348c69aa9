# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: in_chain
name: the exported log holds a receipt, properly linked; gives the link that it has there
takes: [receipt]

steps:
  - { use: exported, as: bundle }
  - let: { logged: "$list($bundle.receipts[receipt_id = $receipt.receipt_id])" }
    assert:
      the log holds the receipt once, with its status: $list($logged.status) = [$receipt.status]
  - let:
      link: $logged[0].evidence
      earlier: $list($bundle.receipts.evidence[seq < $link.seq])
      later: $list($bundle.receipts.evidence[seq > $link.seq])
    assert:
      its link recomputes: $link.digest = $linkDigest($logged[0], $link.prev_digest)
      it follows the receipt before it:
        when: $earlier != []
        that: $link.prev_digest = $earlier[-1].digest
      the next receipt, or else the head, follows it: "$link.digest = ($later != [] ? $later[0].prev_digest : $bundle.head_digest)"

gives: $link
