# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-004
name: the endpoint's verifier tells a malformed receipt from a broken chain
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-004]
required: false

steps:
  - { use: short_bundle, as: bundle }
  # Only the schema of a receipt forbids these; that of a bundle, and so of the request, allows them.
  - for_each:
      - { what: a receipt without accepted_at, receipt: "$unset($bundle.receipts[1], 'accepted_at')" }
      - { what: a receipt with an unknown mode, receipt: "$set($bundle.receipts[1], 'mode', 'pretend')" }
    each: edit
    label: "{{ $edit.what }}"
    steps:
      # It and the next are linked anew, so the chain itself is whole.
      - let:
          link: $linkDigest($edit.receipt, $edit.receipt.evidence.prev_digest)
          relinked: $set($edit.receipt, 'evidence.digest', $link)
          head: $linkDigest($bundle.receipts[2], $link)
          next: $set($set($bundle.receipts[2], 'evidence.prev_digest', $link), 'evidence.digest', $head)
      - call: mhs.evidence.verify
        params: { bundle: "$set($set($bundle, 'receipts', [$bundle.receipts[0], $relinked, $next]), 'head_digest', $head)" }
        as: verdict
        assert:
          the bundle is not valid: $verdict.valid = false
          the malformed receipt is named:
            some: $verdict.errors[(seq ?? null) = $relinked.evidence.seq]
          the chain is not called broken:
            none: $verdict.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN']
  # Not linked anew, so this receipt has both faults.
  - call: mhs.evidence.verify
    params: { bundle: "$set($bundle, 'receipts[2].mode', 'invented')" }
    as: both
    assert:
      a broken link and a malformed receipt do not hide each other: >-
        $exists($both.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN'])
        and $exists($both.errors[mhs_code != 'MHS.EVIDENCE.CHAIN_BROKEN'])

detail: a missing member and an unknown mode were each reported apart from the chain

catches:
  receipts are not checked against their schema:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - when: $response.result.valid = false
        response: { result.valid: true, result.errors: [] }
  every fault is a broken chain:
    subject: conveyor
    fails: the chain is not called broken
    rules:
      - when: $response.result.valid = false
        response: { "result.errors[0].mhs_code": MHS.EVIDENCE.CHAIN_BROKEN }
  it looks only for missing members:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - when: $request.params.bundle.receipts[1].mode = 'pretend'
        response: { result.valid: true, result.errors: [] }
  only a receipt whose link holds is checked against the schema:
    subject: conveyor
    fails: a broken link and a malformed receipt do not hide each other
    rules:
      - when: $count($response.result.errors) > 1
        response: { result.errors: "$list($response.result.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN'])" }
