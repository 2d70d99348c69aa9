# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-010
name: expiry cancels a session's operation to the safe state, frees the device and keeps the receipt
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SESS-010, SESS-004, CORE-085]
required: false

steps:
  - { use: slow_commands, as: slow }
  # The delay hook, where there is one, is sure to outlast the session. Any other command starts late in it.
  - let:
      command: "$slow[-1].to.hook ? $slow[-1] : $slow[0]"
      target: $command.to
  - { use: brief_session, with: { of: $target }, as: session }
  # The cancelled receipt is written after the expiry, so it takes an earlier one to show that none is dropped then.
  - command: { to: $target, capability_id: cap.mhs-conformance.absent.v1, session_id: $session.session_id }
    omit: [resource]
    may_fail_with: [MHS.SESSION.EXPIRED]
    as: earlier
  - { wait: 700, when: $not($target.hook) }
  - let: { calls_before: $count($run.bridge_calls) }
  - { use: under_way, with: { command: "$set($command, 'session_id', $session.session_id)" }, as: running }
  # Another session watches, so that only a timer can end the first.
  - use: interrupted
    with: { of: $target, operation_id: $running.operation_id, due: $toMillis($session.expires_at) }
    as: final
  - needs:
      a cancellation that takes less than five seconds:
        that: $final.status != 'running' or ($final.cancellation ?? null) = null
        remedy: give {{ $target.capability_id }} an input in --fixtures that is quicker to stop
  - assert:
      the operation is cancelled: $final.status = 'cancelled'
  - { use: made_safe, with: { of: $target, since: $calls_before } }
  - { read: { to: $target, session_id: $session.session_id }, fails_with: [MHS.SESSION.EXPIRED] }
  - call: mhs.operations.get
    to: $target
    params: { session_id: $session.session_id, operation_id: $running.operation_id }
    fails_with: [MHS.SESSION.EXPIRED]
  - call: mhs.operations.cancel
    to: $target
    params: { session_id: $session.session_id, operation_id: $running.operation_id }
    fails_with: [MHS.SESSION.EXPIRED]
  - { use: stale, with: { command: "$set($command, 'session_id', $session.session_id)" }, as: late }
  - { command: $late, refusable: true, fails_with: [MHS.SESSION.EXPIRED] }
  - { use: permitted, with: { command: $command }, as: elsewhere }
  - { use: free_again, with: { command: $elsewhere } }
  - { use: exported, as: bundle }

assertions:
  the evidence keeps its receipt:
    some: $bundle.receipts[receipt_id = $final.receipt_id]
  it keeps a receipt from before the expiry:
    some: $bundle.receipts[receipt_id = $earlier.receipt_id]

detail: "{{ $target.capability_id }} was cancelled when its session expired"

catches:
  an operation outlives its session:
    subject: { reference: conveyor, test_profile: true }
    fails: the operation is cancelled
    rules:
      - when: $request.params.deadline_ms = 100
        send:
          - method: mhs.session.open
            params: $set($history[request.method = 'mhs.session.open'][0].request.params, 'ttl_s', 60)
        request: { params.session_id: "$sent[0].result.session_id" }
  the device is not brought to its safe state:
    subject: { reference: conveyor, test_profile: true }
    fails: the safe-state actions are called
    really: { safety.safe_state.achieved_by: [] }
  the receipts of a session go with it:
    subject: { reference: conveyor, test_profile: true }
    fails: the evidence keeps its receipt
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts.$set($, 'receipt_id', $ulid()))" }
  an operation is looked up by its id, whatever the session:
    subject: { reference: conveyor, test_profile: true }
    fails: mhs.operations.get is refused with MHS.SESSION.EXPIRED
    rules:
      - on: mhs.operations.get
        when: $response.error.data.mhs_code = 'MHS.SESSION.EXPIRED'
        response: { error: null, result: "$history[request.method = 'mhs.operations.get'][-1].response.result" }
  an operation is cancelled by its id, whatever the session:
    subject: { reference: conveyor, test_profile: true }
    fails: mhs.operations.cancel is refused with MHS.SESSION.EXPIRED
    rules:
      - on: mhs.operations.cancel
        request: { params.session_id: "$history[request.method = 'mhs.operations.get'][0].request.params.session_id" }
  expiry drops the receipts that the session had by then:
    subject: { reference: conveyor, test_profile: true }
    fails: it keeps a receipt from before the expiry
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[status = 'cancelled'])" }
