# yaml-language-server: $schema=../schemas/spec.schema.json
id: EVID-010
name: the receipts link up into one chain
about: runtime
level: CL4
group: OP
sends: nothing
spec_ref: [EVID-010]
required: true
after: [PROTO-014]

steps:
  - { use: exported, as: bundle }
  - let:
      links: $list($bundle.receipts[(evidence ?? null) != null].evidence)
    assert:
      a receipt has its link: { some: $links }

assertions:
  each link names the digest before it:
    none: $links#$i[$i > 0 and (prev_digest ?? null) != null and prev_digest != $links[$i - 1].digest].seq
  the head is the last digest: $bundle.head_digest = $links[-1].digest

detail: "{{ $count($links) }} receipt(s) link up"

catches:
  a link points nowhere:
    subject: conveyor
    fails: each link names the digest before it
    rules:
      - on: mhs.command
        send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
      - on: mhs.evidence.export
        response: { "result.receipts[1].evidence.prev_digest": $digest('elsewhere') }
  the head is not that of the chain:
    subject: conveyor
    fails: the head is the last digest
    rules:
      - on: mhs.evidence.export
        response: { result.head_digest: $digest('elsewhere') }
  the receipts are logged without links:
    subject: conveyor
    fails: a receipt has its link
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts.$unset($, 'evidence'))" }
