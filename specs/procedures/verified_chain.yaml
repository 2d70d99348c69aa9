# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: verified_chain
name: recomputes the chain of an exported bundle, from its genesis to its head
takes: [bundle]

steps:
  - let:
      links: $list($bundle.receipts.evidence)
      retained: $bundle.truncation.first_retained_seq ?? 1
      first_seq: "$isInteger($retained) and $retained > 1 ? $retained : 1"
      # Bundles name their genesis in one of three places.
      named: >-
        $list([$bundle.endpoint_info.genesis_digest ?? null, $bundle.genesis_digest ?? null, $bundle.genesis.digest ?? null][$ != null])
      documents: $list([$bundle.genesis.genesis_document ?? null, $bundle.genesis_document ?? null][$ != null])
      inline: "$type($bundle.genesis ?? null) = 'object' ? $bundle.genesis : {}"
      document: "$unset($unset($unset($documents != [] ? $documents[0] : $inline, 'digest'), 'seq'), 'kind')"
      # What came before a pruned chain is gone, so its first link is taken on trust.
      start: "$first_seq > 1 ? $links[0].prev_digest : $named[0]"
      digests: $list($links.digest)
    assert:
      the bundle is of version 1.0: $value($bundle.bundle_version ?? '1.0') in ['1.0', '1.0.0']
      each receipt has the form of one:
        none: $bundle.receipts.$schemaErrors('receipt', $)
      the genesis document gives the genesis digest:
        when: $documents != [] or $document != {}
        that: $digest($document) = $named[0]
      the chain starts at its genesis: $isDigest($start) and $links[0].prev_digest = $start
      the receipts are numbered without a gap:
        none: $links#$i[seq != $first_seq + $i].seq
      # Whole lists compare far quicker than their items do, so the culprits are sought only where the lists differ.
      each receipt follows the one before it:
        none: >-
          $append($list($links.prev_digest), [$digests[-1]]) = $append([$start], $digests) ? []
          : $links#$i[$i > 0 and prev_digest != $links[$i - 1].digest].seq
      the head is the last digest: $bundle.head_digest = $links[-1].digest
      each link is the digest of its receipt:
        none: >-
          $list($bundle.receipts.$linkDigest($, evidence.prev_digest)) = $digests ? []
          : $bundle.receipts[evidence.digest != $linkDigest($, evidence.prev_digest)].evidence.seq
