# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVID-102
name: the endpoint's verifier checks both ends of a chain and reports every fault
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-015]
required: false

steps:
  - { use: short_bundle, as: bundle }
  - for_each:
      - { what: an unknown version, path: bundle_version, value: 999.0.0 }
      - { what: another genesis, path: endpoint_info.genesis_digest, value: $digest('elsewhere') }
      - { what: a changed genesis document, path: genesis.genesis_document.instance_salt, value: 0123456789abcdef0123456789abcdef }
      - { what: another head, path: head_digest, value: $digest('elsewhere') }
    each: edit
    label: "{{ $edit.what }}"
    steps:
      # A log that was cut no longer links to its genesis, and a bundle need not hold the document.
      - when: $exists($at($bundle, $edit.path)) and ($bundle.receipts[0].evidence.seq = 1 or $not($contains($edit.path, 'genesis')))
        call: mhs.evidence.verify
        params: { bundle: "$set($bundle, $edit.path, $edit.value)" }
        may_fail_with: [MHS.EVIDENCE.*, MHS.PROTOCOL.*]
        as: verdict
        assert:
          the bundle is not accepted: $step.verdict.outcome = 'error' or $verdict.valid = false
  # This genesis agrees with itself, so only the first link shows that it is another log's.
  - if: $exists($bundle.genesis.genesis_document) and $bundle.receipts[0].evidence.seq = 1
    then:
      - let:
          document: $set($bundle.genesis.genesis_document, 'instance_salt', $repeat('0', 32))
          genesis: "$merge([$bundle.genesis, { 'genesis_document': $document, 'digest': $digest($document) }])"
      - use: found_broken
        with: { bundle: "$set($set($bundle, 'genesis', $genesis), 'endpoint_info.genesis_digest', $genesis.digest)" }
  - let:
      other: $digest('another input')
      once: $set($bundle, 'receipts[0].input_digest', $other)
  - { use: found_broken, with: { bundle: "$set($once, 'receipts[2].input_digest', $other)" }, as: named }
  - { call: mhs.evidence.verify, params: { bundle: "$set($once, 'head_digest', $digest('elsewhere'))" }, as: both }

assertions:
  both changed receipts are named:
    none: $missing([$bundle.receipts[0].evidence.seq, $bundle.receipts[2].evidence.seq], $named)
  a changed receipt and a wrong head do not hide each other: $count($both.errors) > 1

detail: a wrong version, genesis and head were refused, and two faults were both reported

catches:
  the head is not compared:
    subject: conveyor
    fails: the bundle is not accepted
    rules:
      - on: mhs.evidence.verify
        request: { params.bundle.head_digest: "$request.params.bundle.receipts[-1].evidence.digest" }
  the genesis is taken on trust:
    subject: conveyor
    fails: the bundle is not accepted
    rules:
      - on: mhs.evidence.verify
        request: { params.bundle.endpoint_info.genesis_digest: "$request.params.bundle.receipts[0].evidence.prev_digest" }
  the genesis document is not hashed:
    subject: conveyor
    fails: the bundle is not accepted
    rules:
      - on: mhs.evidence.verify
        request: { params.bundle.genesis: "$history[request.method = 'mhs.evidence.export'][-1].response.result.genesis" }
  it stops at the first fault:
    subject: conveyor
    fails: both changed receipts are named
    rules:
      - when: $count($response.result.errors) > 1
        response: { result.errors: ["$response.result.errors[0]"] }
  the first link is taken on trust:
    subject: conveyor
    fails: the bundle is not valid
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.genesis.genesis_document.instance_salt = $repeat('0', 32)
        response: { result.valid: true, result.errors: [] }
  the head is compared only if all else is well:
    subject: conveyor
    fails: a changed receipt and a wrong head do not hide each other
    rules:
      - on: mhs.evidence.verify
        when: $request.params.bundle.receipts[0].input_digest = $digest('another input')
        request: { params.bundle.head_digest: "$request.params.bundle.receipts[-1].evidence.digest" }
