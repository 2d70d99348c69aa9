# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: short_bundle
name: gives the first three receipts of the log as an unsigned bundle, which the endpoint has found valid
takes: []

steps:
  - { use: grown_log, as: whole }
  - needs:
      a log of at least three receipts: $count($whole.receipts) >= 3
  # A whole log could be larger than a request may be.
  - let:
      bundle: >-
        $merge([$unset($whole, 'count'), {
          'receipts': $list($whole.receipts#$i[$i < 3]),
          'head_digest': $whole.receipts[2].evidence.digest,
          'signature': null
        }])
  - call: mhs.evidence.verify
    params: { bundle: $bundle }
    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.AUTH.FORBIDDEN, MHS.LIMIT.PAYLOAD_TOO_LARGE]
    as: verdict
  - needs:
      a verifier that takes a bundle of three receipts from this caller: $step.verdict.outcome != 'error'
  - assert:
      the untouched bundle is valid: $verdict.valid = true and $verdict.errors = []
      the verdict is about the bundle that was sent: $verdict.head_digest = $bundle.head_digest

gives: $bundle
