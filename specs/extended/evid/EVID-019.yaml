# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: EVID-019
name: a log that was cut short says so, and the verifier then finds no gap in it
level: CL4
group: OP
sends: inert
spec_ref: [EVID-019]
required: false

steps:
  - { use: grown_log, as: whole }
  - let:
      first: $whole.receipts[0].evidence.seq
      markers: $list($whole.receipts['MHS.EVIDENCE.TRUNCATED' in $list($leaves($).value)])
    assert:
      the log is whole, or says where it begins and why: >-
        $first = 1
        or (($whole.truncation.first_retained_seq ?? null) = $first and ($whole.truncation.reason ?? '') != '')
      the log is whole, or holds a marker of the cut: $first = 1 or $first in $list($markers.$leaves(output ?? null).value)
  - { use: short_bundle, as: bundle }
  - let:
      cut: $unset($bundle, 'receipts[0]')
      notice: { first_retained_seq: "$cut.receipts[0].evidence.seq", reason: retention }
  - { use: found_broken, with: { bundle: $cut } }
  - { call: mhs.evidence.verify, params: { bundle: "$set($cut, 'truncation', $notice)" }, as: verdict }

assertions:
  a cut that the bundle declares is no gap: $verdict.valid = true

detail: "the log begins at {{ $first }}; a cut bundle verified with its notice, and not without"

catches:
  old receipts are dropped in silence:
    subject: conveyor
    fails: the log is whole, or says where it begins and why
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { "result.receipts[0]": null }
  a cut leaves no marker in the log:
    subject: conveyor
    fails: the log is whole, or holds a marker of the cut
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { "result.receipts[0]": null, result.truncation: { first_retained_seq: 2, reason: retention } }
  the verifier knows nothing of cuts:
    subject: conveyor
    fails: a cut that the bundle declares is no gap
    rules:
      - when: $exists($request.params.bundle.truncation.reason)
        request: { params.bundle.truncation: null }
