# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-003
name: the endpoint's verifier refuses a bundle whose body, link or numbering was tampered with
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-003]
required: false

steps:
  - { use: short_bundle, as: bundle }
  - let: { forged: "$set($bundle.receipts[1], 'input_digest', $digest('a forgery'))" }
  - for_each:
      - { what: a changed body, path: "receipts[1].input_digest", value: $digest('another input') }
      - { what: an added member, path: "receipts[1].added", value: true }
      - { what: a changed link, path: "receipts[1].evidence.prev_digest", value: $digest('elsewhere') }
      - { what: a changed digest, path: "receipts[1].evidence.digest", value: $digest('elsewhere') }
      - { what: a changed number, path: "receipts[2].evidence.seq", value: "$bundle.receipts[2].evidence.seq + 1" }
      # Each receipt recomputes by itself, so only the link of the next one shows this.
      - what: a changed body with a digest to match
        path: receipts[1]
        value: $set($forged, 'evidence.digest', $linkDigest($forged, $forged.evidence.prev_digest))
    each: edit
    label: "{{ $edit.what }}"
    steps:
      - { use: found_broken, with: { bundle: "$set($bundle, $edit.path, $edit.value)" } }
  # Offline: a chain that recomputes is whole, though the endpoint's own log says otherwise.
  - let:
      other: $set($bundle.receipts[2], 'input_digest', $digest('another input'))
      head: $linkDigest($other, $other.evidence.prev_digest)
  - call: mhs.evidence.verify
    params: { bundle: "$set($set($bundle, 'receipts[2]', $set($other, 'evidence.digest', $head)), 'head_digest', $head)" }
    as: verdict
    assert:
      a chain that was linked anew is valid: $verdict.valid = true

detail: a changed body, link, digest and number each broke the chain, and linking anew mended it
mhs_code: MHS.EVIDENCE.CHAIN_BROKEN

catches:
  every bundle is called valid:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - when: $response.result.valid = false
        response: { result.valid: true, result.errors: [] }
  every bundle is called broken:
    subject: conveyor
    fails: the untouched bundle is valid
    rules:
      - on: mhs.evidence.verify
        request: { params.bundle.head_digest: $digest('elsewhere') }
  it checks its own log, not the bundle:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        request: { params.bundle: null }
  it follows the links but does not hash the bodies:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        request: { "params.bundle.receipts[1].input_digest": "$request.params.bundle.receipts[0].input_digest" }
  it does not look at the numbering:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        request: { "params.bundle.receipts[2].evidence.seq": 3 }
  the verdict has the head of another log:
    subject: conveyor
    fails: the verdict is about the bundle that was sent
    rules:
      - { on: mhs.evidence.verify, response: { result.head_digest: $digest('elsewhere') } }
  it drops the members that it does not know before it hashes:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - { on: mhs.evidence.verify, request: { "params.bundle.receipts[1].added": null } }
  it compares the bundle with its own log instead of recomputing:
    subject: conveyor
    fails: a chain that was linked anew is valid
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.receipts[2].input_digest = $digest('another input')
        response: { result.valid: false, result.errors: [{ seq: 3, mhs_code: MHS.EVIDENCE.CHAIN_BROKEN, detail: not in the log }] }
  it hashes each receipt with its own prev_digest, and compares no neighbours:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.receipts[1].input_digest = $digest('a forgery')
        response: { result.valid: true, result.errors: [] }
