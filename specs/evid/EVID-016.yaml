# yaml-language-server: $schema=../schemas/spec.schema.json
id: EVID-016
name: a receipt that is tampered with breaks the chain
about: runtime
level: CL4
group: OP
sends: nothing
spec_ref: [EVID-016]
required: true
after: [PROTO-014]

steps:
  - { use: exported, as: bundle }
  - let: { first: "$bundle.receipts[0]" }
    assert:
      # Only then is it the tampering that breaks the link.
      the link of the first receipt is the digest of its whole body: >-
        $first.evidence.digest = $linkDigest($first, $first.evidence.prev_digest)
  # The forged bundle ends at that receipt, since a whole log could be larger than a request may be.
  - let:
      forged: >-
        $merge([$unset($bundle, 'count'), {
          'receipts': [$set($first, 'input_digest', $digest('another input'))],
          'head_digest': $first.evidence.digest,
          'signature': null
        }])
  - call: mhs.evidence.verify
    params: { bundle: $forged }
    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.AUTH.FORBIDDEN, MHS.LIMIT.PAYLOAD_TOO_LARGE]
    as: verdict

assertions:
  the endpoint's own verifier could be asked:
    that: $step.verdict.outcome != 'error'
    else: note
  it refuses the forged copy:
    when: $step.verdict.outcome != 'error'
    that: $verdict.valid = false
  it names the receipt at which the chain is broken:
    when: $step.verdict.outcome != 'error'
    some: $verdict.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN' and (seq ?? null) = $first.evidence.seq]

detail: "a change to the receipt at seq {{ $first.evidence.seq }} breaks its link"

catches:
  nothing is ever logged:
    subject: conveyor
    fails: the bundle holds a receipt
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: [] }
  the link leaves the input out:
    subject: conveyor
    fails: the link of the first receipt is the digest of its whole body
    rules:
      - on: mhs.evidence.export
        response:
          result.receipts[0].evidence.digest: >-
            $linkDigest($unset($response.result.receipts[0], 'input_digest'), $response.result.receipts[0].evidence.prev_digest)
  every bundle is called valid:
    subject: conveyor
    fails: it refuses the forged copy
    rules:
      - on: mhs.evidence.verify
        response: { result.valid: true, result.errors: [] }
  the bundle is refused as a whole:
    subject: conveyor
    fails: it names the receipt at which the chain is broken
    rules:
      - on: mhs.evidence.verify
        response: { result.errors: [{ mhs_code: MHS.EVIDENCE.CHAIN_BROKEN, detail: broken }] }
