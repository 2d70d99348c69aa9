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
      neighbour?: $bindings[device_id != $primary.device_id and mode = 'simulated'][0]
  # The newest receipt is then another device's, which an export for this one may leave out.
  - if: $exists($neighbour) and $primary.mode != 'replay'
    then:
      - { use: turned_down, with: { command: { to: $neighbour } } }
      - call: mhs.evidence.export
        params: { device_id: $primary.device_id, since_receipt: "$whole.receipts[-2].receipt_id" }
        may_fail_with: [MHS.*]
        as: chosen
      - when: $step.chosen.outcome != 'error'
        let: { part: $chosen.bundle ?? $chosen }
        assert:
          the head of an export for one device is its last receipt:
            when: $part.receipts != []
            that: $part.head_digest = $part.receipts[-1].evidence.digest
          its receipts are in order: $list($part.receipts.evidence.seq) = $sort($list($part.receipts.evidence.seq))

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
  an export for one device is filtered, and keeps the head of the whole log:
    subject: lab
    fails: the head of an export for one device is its last receipt
    rules:
      - on: mhs.evidence.export
        when: $exists($request.params.device_id)
        response: { result.receipts: "$list($response.result.receipts[device_id = $request.params.device_id])" }
  an export for one device has the newest first:
    subject: lab
    fails: its receipts are in order
    rules:
      - on: mhs.evidence.export
        when: $exists($request.params.device_id)
        response: { result.receipts: $reverse($response.result.receipts), result.head_digest: "$response.result.receipts[0].evidence.digest" }
