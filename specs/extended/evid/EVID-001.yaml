# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-001
name: an export runs in order and without a gap from where it was asked to begin up to the head
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-001]
required: false

steps:
  - when: $primary.mode != 'replay'
    use: turned_down
    with: { command: { to: $primary } }
    as: earlier
  - { use: grown_log, as: whole }
  - let:
      positions: $list($whole.receipts.evidence.seq)
    assert:
      the receipts are in order, and none is left out:
        none: $positions#$i[$ != $positions[0] + $i]
      they begin with the first, or where the log says that it was cut: $positions[0] = ($whole.truncation.first_retained_seq ?? 1)
      the head is the digest of the last receipt: $whole.head_digest = $whole.receipts[-1].evidence.digest
      the genesis digest comes with them: $isDigest($whole.endpoint_info.genesis_digest ?? null)
      # Three more refusals came after that one.
      they reach the newest receipt:
        when: $exists($earlier)
        that: $positions[-1] >= $earlier.evidence.seq + 3
  - needs:
      a log of at least three receipts: $count($positions) >= 3
  - { call: mhs.evidence.export, params: { since_receipt: "$whole.receipts[-2].receipt_id" }, as: answer }
  - let:
      rest: $answer.bundle ?? $answer
      later: $list($rest.receipts.evidence.seq)

assertions:
  # The text leaves open whether the receipt that is named belongs to the export.
  a partial export begins where it was asked to: $later[0] in [$positions[-2], $positions[-1]]
  it names the same genesis: ($rest.endpoint_info.genesis_digest ?? null) = $whole.endpoint_info.genesis_digest
  it runs on to the head without a gap: >-
    $list($later#$i[$ != $later[0] + $i]) = []
    and $positions[-1] in $later
    and $rest.head_digest = $rest.receipts[-1].evidence.digest

detail: "{{ $count($positions) }} receipts came in order, and {{ $count($later) }} since the last but one"

catches:
  the newest receipt comes first:
    subject: conveyor
    fails: the receipts are in order, and none is left out
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: $reverse($response.result.receipts) }
  a receipt is left out:
    subject: conveyor
    fails: the receipts are in order, and none is left out
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[1]": null }
  old receipts are dropped in silence:
    subject: conveyor
    fails: they begin with the first, or where the log says that it was cut
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0]": null }
  the export stops short of the head:
    subject: conveyor
    fails: the head is the digest of the last receipt
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[3]": null }
  nothing names the genesis:
    subject: conveyor
    fails: the genesis digest comes with them
    rules:
      - on: mhs.evidence.export
        response: { result.endpoint_info.genesis_digest: null, result.genesis: null }
  since_receipt is ignored:
    subject: conveyor
    fails: a partial export begins where it was asked to
    rules:
      - when: $exists($request.params.since_receipt)
        request: { params.since_receipt: null }
  a partial export has the head of another log:
    subject: conveyor
    fails: it runs on to the head without a gap
    rules:
      - when: $exists($request.params.since_receipt)
        response: { result.head_digest: $digest('elsewhere') }
  the export lags behind the log, with a head to match:
    subject: conveyor
    fails: they reach the newest receipt
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[3]": null, result.head_digest: "$response.result.receipts[2].evidence.digest" }
  a partial export does not name the genesis:
    subject: conveyor
    fails: it names the same genesis
    rules:
      - when: $exists($request.params.since_receipt)
        response: { result.endpoint_info.genesis_digest: null, result.genesis: null }
