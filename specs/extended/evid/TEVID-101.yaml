# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVID-101
name: the endpoint's verifier names the first position at which a chain was tampered with
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-016]
required: false

steps:
  - { use: short_bundle, as: bundle }
  - let:
      first: $bundle.receipts[0]
      second: $bundle.receipts[1]
      third: $bundle.receipts[2]
      # Where a receipt is out of place, either the place or the receipt now in it may be named.
      place: [$second.evidence.seq, $third.evidence.seq]
      edits:
        - what: a changed receipt
          receipts: [$first, "$set($second, 'input_digest', $digest('another input'))", $third]
          at: [$second.evidence.seq]
        - what: a changed link
          receipts: [$first, "$set($second, 'evidence.prev_digest', $digest('elsewhere'))", $third]
          at: [$second.evidence.seq]
        - what: a deleted receipt
          receipts: [$first, $third]
          at: $place
        - what: a deleted first receipt
          receipts: [$second, $third]
          at: [$first.evidence.seq, $second.evidence.seq]
        - what: two receipts that changed places and numbers
          receipts:
            - $first
            - $set($third, 'evidence.seq', $second.evidence.seq)
            - $set($second, 'evidence.seq', $third.evidence.seq)
          at: [$second.evidence.seq]
  # A log that was cut has no genesis to hold its first receipt.
  - for_each: $edits[$first.evidence.seq = 1 or receipts[0] = $first]
    each: edit
    label: "{{ $edit.what }}"
    steps:
      - use: found_broken
        with: { bundle: "$set($bundle, 'receipts', $edit.receipts)" }
        as: named
      # A fault of the bundle as a whole, such as its head, may be given a number that no receipt has.
      - let: { positions: "$list($named[$ >= $first.evidence.seq])" }
        assert:
          the first position named is the first that is wrong: $positions != [] and $min($positions) in $edit.at
  # Only the head shows this one, and a head has no position.
  - { use: found_broken, with: { bundle: "$set($bundle, 'receipts', [$first, $second])" } }

detail: a changed link and a changed, a deleted and a moved receipt were each found where they were
mhs_code: MHS.EVIDENCE.CHAIN_BROKEN

catches:
  the fault has no position:
    subject: conveyor
    fails: the first position named is the first that is wrong
    rules:
      - when: $response.result.valid = false
        response: { result.errors: [{ mhs_code: MHS.EVIDENCE.CHAIN_BROKEN, detail: broken }] }
  the start of the chain is always blamed:
    subject: conveyor
    fails: the first position named is the first that is wrong
    rules:
      - when: $response.result.valid = false
        response: { "result.errors[0].seq": 1 }
  a deleted receipt goes unnoticed:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - when: $response.result.checked = 2
        response: { result.valid: true, result.errors: [] }
  prev_digest is never looked at:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.receipts[1].evidence.prev_digest = $digest('elsewhere')
        request: { "params.bundle.receipts[1].evidence.prev_digest": "$request.params.bundle.receipts[0].evidence.digest" }
  a bundle may begin anywhere:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.receipts[0].evidence.seq = 2
        request: { params.bundle.truncation: { first_retained_seq: 2, reason: assumed } }
  a deleted last receipt is not called a broken chain:
    subject: conveyor
    fails: its chain is reported broken
    rules:
      - when: $response.result.valid = false and $request.params.bundle.receipts[-1].evidence.seq = 2
        response: { "result.errors[0].mhs_code": MHS.EVIDENCE.SCHEMA_INVALID }
