# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-014
name: a terminal receipt comes with its link, also when it is asked for later
about: runtime
level: CL4
group: OP
sends: actuation
spec_ref: [EVID-014, EVID-011, EVID-012, CORE-092]
required: false

steps:
  - use: usable_probe
  - { use: undone_afterwards, with: { of: $probe } }
  - { use: turned_down, with: { command: { to: $probe } } }
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
  # A repeat needs the link too, and must not mark the logged receipt as replayed.
  - { command: { to: $probe, input: $probe.input, command_id: $receipt.command_id } }
  - when: $exists($receipt.operation_id)
    call: mhs.operations.get
    to: $probe
    params: { operation_id: $receipt.operation_id }
  - if: $run.in_process and ($probe.max_duration_ms ?? 600000) >= 1000
    then:
      - inject: { fault: delay, to: $probe, ms: 3000 }
        steps:
          - { use: under_way, with: { command: { to: $probe, input: $probe.input } }, as: running }
      - { use: ended, with: { of: $probe, operation_id: $running.operation_id } }
      # The final receipt takes the place of an unknown one in lookups, but not in the log.
      - { when: $running.answer.status = 'unknown', use: in_chain, with: { receipt: $running.answer } }
      - inject: { fault: raise, to: $probe }
        steps:
          - { command: { to: $probe, input: $probe.input } }
  - if: $probe.mode = 'simulated' and ($probe.device.fidelity.snapshot_restore ?? false)
    then:
      - { call: mhs.snapshot, to: $probe, as: snapshot }
      - { call: mhs.restore, to: $probe, params: { snapshot: $snapshot } }
  # An unknown one is not terminal yet, and the chain of a replay is its recording's (FID-028).
  - let: { given: "$list($run.receipts[status != 'unknown' and mode != 'replay'])" }
    assert:
      every terminal receipt so far came with a link:
        none: $given[$not($exists(evidence.digest))].receipt_id
  - { use: exported, as: bundle }
  - let:
      retained: $bundle.truncation.first_retained_seq ?? 1
      logged: $list($bundle.receipts[receipt_id = $receipt.receipt_id])

assertions:
  the log has each of them, with that status and link:
    none: >-
      $missing(
        $list($given[evidence.seq >= $retained].$json([receipt_id, status, evidence.seq, evidence.prev_digest, evidence.digest])),
        $list($bundle.receipts.$json([receipt_id, status, evidence.seq, evidence.prev_digest, evidence.digest]))
      )
  the one that was repeated is there once, as it was linked: >-
    $list($logged.$linkDigest($, evidence.prev_digest)) = [$receipt.evidence.digest]

detail: "{{ $count($given) }} terminal receipt(s) came with their links"

catches:
  a refusal has no link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.evidence: null }
  a receipt that is asked for later has no link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - on: mhs.operations.get
        response: { result.evidence: null }
  the link is made up:
    subject: conveyor
    fails: the log has each of them, with that status and link
    rules:
      - on: mhs.command
        response: { result.evidence.digest: $digest('elsewhere') }
  a command that outlasts its answer never gets a link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - on: mhs.operations.get
        when: $exists($history[(request.params.deadline_ms ?? 0) = 100])
        response: { result.evidence: null }
  the final receipt overwrites the unknown one in the log:
    subject: conveyor
    fails: the log holds the receipt once, with its status
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[status != 'unknown'])" }
  a failure has no link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - { when: $response.result.status = 'failed', response: { result.evidence: null } }
  a restore has no link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - { on: mhs.restore, response: { result.evidence: null } }
  a repeat has no link:
    subject: conveyor
    fails: every terminal receipt so far came with a link
    rules:
      - { when: $response.result.replayed = true, response: { result.evidence: null } }
  the final receipt keeps the link of the unknown one:
    subject: conveyor
    fails: the log has each of them, with that status and link
    rules:
      - when: $exists($response.result.`x-vendor`.reconciles)
        response: { result.evidence: "$history[request.method = 'mhs.command' and response.result.status = 'unknown'][0].response.result.evidence" }
  a repeat marks the logged receipt:
    subject: conveyor
    fails: the one that was repeated is there once, as it was linked
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[1].replayed": true }
