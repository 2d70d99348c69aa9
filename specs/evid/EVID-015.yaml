# yaml-language-server: $schema=../schemas/spec.schema.json
id: EVID-015
name: the exported evidence verifies offline, and holds the receipts of this run
about: runtime
level: CL4
group: OP
sends: nothing
spec_ref: [EVID-015]
required: true
after: [PROTO-014]

let:
  replays: $list($devices[mode = 'replay'].device_id)

steps:
  - { use: exported, as: bundle }
  - { use: verified_chain, with: { bundle: $bundle } }
  - let:
      given: $list($run.receipts[$not(device_id in $replays)].(receipt_id & ' ' & status))

assertions:
  it holds every final receipt that the endpoint gave us:
    none: $missing($given, $list($bundle.receipts.(receipt_id & ' ' & status)))
  it has no signature, which could not be checked here:
    that: $value($bundle.signature ?? null) = null
    else: note

detail: "{{ $count($bundle.receipts) }} receipt(s) verify, up to {{ $bundle.head_digest }}"
evidence: { response_digest: $bundle.head_digest }

catches:
  a receipt is rewritten after it was chained:
    subject: conveyor
    fails: each link is the digest of its receipt
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].error.message": all went well }
  the numbering starts elsewhere:
    subject: conveyor
    fails: the receipts are numbered without a gap
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].evidence.seq": 7 }
  the genesis document is another endpoint's:
    subject: conveyor
    fails: the genesis document gives the genesis digest
    rules:
      - on: mhs.evidence.export
        response: { result.genesis.genesis_document.endpoint_id: "mhs://localhost/elsewhere" }
  the log has nothing to do with the run:
    subject: conveyor
    fails: it holds every final receipt that the endpoint gave us
    rules:
      - on: mhs.command
        response: { result.receipt_id: $ulid() }
  the bundle is of a later version:
    subject: conveyor
    fails: the bundle is of version 1.0
    rules:
      - on: mhs.evidence.export
        response: { result.bundle_version: 2.0.0 }
  a receipt has a status of its own invention:
    subject: conveyor
    fails: each receipt has the form of one
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].status": fine }
  the first link comes from elsewhere:
    subject: conveyor
    fails: the chain starts at its genesis
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].evidence.prev_digest": $digest('elsewhere') }
  a later link comes from elsewhere:
    subject: conveyor
    fails: each receipt follows the one before it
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
