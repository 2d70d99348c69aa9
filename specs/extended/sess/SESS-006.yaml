# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-006
name: a closed session takes no command, and its running operation is cancelled to the safe state
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [SESS-006, CORE-085]
required: false

steps:
  - { use: slow_commands, as: slow }
  - { pick: $slow, as: chosen }
  - let:
      target: $chosen.to
      idle: $list($devices[mode = 'simulated' and $target.mode = 'simulated' and device_id != $target.device_id].device_id)
  # Where it can, the session names an idle device first: it is the one at work that must be made safe.
  - when: $idle != []
    open_session: { to: $target, device_ids: ["$idle[0]", $target.device_id] }
    may_fail_with: [MHS.*]
    as: joint
  - { when: $not($exists($joint.session_id)), open_session: $target, as: alone }
  - let: { session: $alone ?? $joint }
  - let:
      command: $set($chosen, 'session_id', $session.session_id)
  - { use: under_way, with: { command: $command }, as: running }
  - let: { operation_id: $running.operation_id, calls_before: $count($run.bridge_calls) }
  - { use: endpoint_time, as: sent_at }
  - { call: mhs.session.close, params: { session_id: $session.session_id }, as: closed }
  - { call: mhs.operations.get, to: $target, params: { operation_id: $operation_id }, as: on_return }
  - let:
      pending: $closed.summary.cancellation_pending ?? false
      called: >-
        $list($filter($run.bridge_calls, function($call, $index) {
          $index >= $calls_before and $call.device_id = $target.device_id and $call.method = 'call'
        }).capability_id)
  - use: interrupted
    with: { of: $target, operation_id: $operation_id, due: $sent_at }
    as: final
  - needs:
      a cancellation that takes less than five seconds:
        that: $final.status != 'running' or ($final.cancellation ?? null) = null
        remedy: give {{ $target.capability_id }} an input in --fixtures that is quicker to stop
  - assert:
      the operation is cancelled when the close returns, or is reported as pending: >-
        $on_return.status = 'cancelled'
        or ($pending and $operation_id in $list($leaves($closed).value))
      it ends as cancelled: $final.status = 'cancelled'
      the safe-state actions are called before the close returns, unless it reports that as pending:
        when: $run.in_process and $not($pending or $target.device_id in $run.uninstrumented)
        that: $missing($target.device.safety.safe_state.achieved_by ?? [], $called) = []
  - { use: made_safe, with: { of: $target, since: $calls_before } }
  - { use: stale, with: { command: $command }, as: late }
  - { command: $late, refusable: true, fails_with: [MHS.SESSION.*] }
  - { use: permitted, with: { command: $chosen }, as: elsewhere }
  - { use: free_again, with: { command: $elsewhere } }

detail: "{{ $target.capability_id }} was cancelled by the close, and the device was free again"

catches:
  the pump runs on after its session is closed:
    subject: bench
    fails: the operation is cancelled when the close returns, or is reported as pending
    rules:
      - when: $request.params.deadline_ms = 100
        send:
          - { method: mhs.session.open, params: "$history[request.method = 'mhs.session.open'][0].request.params" }
        request: { params.session_id: "$sent[0].result.session_id" }
  the close waits for the pump to finish:
    subject: bench
    fails: the operation is cancelled when the close returns, or is reported as pending
    rules:
      - { on: mhs.session.close, delay: 800 }
  the device is not brought to its safe state:
    subject: { reference: bench, device: 0 }
    fails: the safe-state actions are called before the close returns, unless it reports that as pending
    really: { safety.safe_state.achieved_by: [] }
  the safe state is reported as pending, and never comes:
    subject: { reference: bench, device: 0 }
    fails: the safe-state actions are called
    really: { safety.safe_state.achieved_by: [] }
    rules:
      - { on: mhs.session.close, response: { result.summary.cancellation_pending: true } }
  a closed session still takes commands:
    subject: bench
    fails: mhs.command is refused with MHS.SESSION.*
    rules:
      - when: $exists($request.params.expected_revision)
        send:
          - { method: mhs.session.open, params: "$history[request.method = 'mhs.session.open'][0].request.params" }
        request: { params.session_id: "$sent[0].result.session_id" }
  the device says that it is not safe after the close:
    subject: bench
    fails: the status does not deny the safe state
    rules:
      - { on: mhs.safety.status, response: { result.status.safe_state.achieved: false } }
  the closed session keeps the device to itself:
    subject: bench
    fails: the command passes every check before that of the revision
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        response: { result.error.mhs_code: MHS.DEVICE.BUSY }
