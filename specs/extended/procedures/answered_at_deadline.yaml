# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: answered_at_deadline
name: a slow command is answered at its deadline of 100 ms as its binding demands, and is then seen running; gives that `answer`, the `operation_id`, and the states `seen` in the list and the lookup
takes: [to, input]

steps:
  - { use: permitted, with: { command: { to: $to, input: $input, deadline_ms: 100 } }, as: command }
  - { command: $command, as: answer }
  - use: device_was_able
    with: { receipt: $answer }
    assert:
      the answer does not wait for a command that is long overdue:
        when: $answer.status = 'completed' and $exists($answer.ended_at)
        that: $toMillis($answer.ended_at) - $toMillis($answer.accepted_at) <= 400 or $step.answer.elapsed_ms <= 400
      nor for one that the harness holds back:
        when: $answer.status in ['completed', 'failed'] and $exists($step.answer.bridge_calls)
        none: $step.answer.bridge_calls[(faulted ?? null) = 'delay']
  - needs:
      a command that is dispatched in time:
        that: $not($answer.status = 'rejected' and $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: run again when the endpoint has less to do
      a command that is still running at its deadline:
        that: $not($answer.status in ['completed', 'failed', 'rejected']) or $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT'
        remedy: give {{ $to.capability_id }} a slower valid input in --fixtures
  - { call: mhs.operations.list, to: $to, may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND], as: listed }
  - let:
      # Any command may hand over its operation instead of waiting for the deadline (CAP-030).
      handed_over: $answer.status = 'accepted' or ($answer.status = 'running' and $step.answer.elapsed_ms < 90)
      lawful: [accepted, running, completed, failed]
      operation_id?: $answer.operation_id ?? $listed.operations[capability_id = $to.capability_id and state = 'running'][0].operation_id
  - finally:
      - { when: $exists($operation_id), call: mhs.operations.cancel, to: $to, params: { operation_id: $operation_id }, may_fail_with: [MHS.*] }
  - assert:
      a long-running command is answered as running, with its operation:
        when: $to.long_running or $handed_over
        that: $answer.status in ['accepted', 'running'] and $exists($answer.operation_id)
      at the deadline, that answer says what bounds it:
        when: $to.long_running and $answer.status = 'running' and $not($handed_over)
        none: $missing(['long_running', 'deadline_ms', 'max_duration_ms'], $keys($answer.`x-vendor` ?? {}))
      any other is answered as unknown, timed out and not retryable:
        when: $not($to.long_running or $handed_over)
        that: >-
          $answer.status = 'unknown' and $answer.error.mhs_code = 'MHS.OUTCOME.TIMEOUT'
          and ($answer.error.retryable ?? null) = false
      an unknown answer gives the deadline as its reason:
        when: $answer.status = 'unknown' and $not($to.long_running)
        that: ($answer.error.details.reason ?? null) = 'deadline_exceeded'
      the list shows it running, unless it has ended by itself:
        when: $step.listed.outcome = 'result'
        some: $listed.operations[capability_id = $to.capability_id and operation_id = ($operation_id ?? operation_id) and state in $lawful]
  - needs:
      an id by which to ask for the operation: $exists($operation_id)
  - call: mhs.operations.get
    to: $to
    params: { operation_id: $operation_id }
    as: live
    assert:
      the operation is then seen running, unless it has ended by itself: $live.status in $lawful
      while it runs, it names the unknown receipt:
        when: $answer.status = 'unknown' and $live.status = 'running'
        that: ($live.`x-vendor`.unknown_receipt_id ?? null) = $answer.receipt_id
  # A command whose outcome is unknown is never sent again (CON-024).
  - when: $answer.status != 'unknown'
    command: { to: $to, input: $input, command_id: $answer.command_id, deadline_ms: 100 }
    as: replay
    assert:
      a repeat reports the same operation: ($replay.operation_id ?? null) = $operation_id and $replay.status in $lawful

gives:
  answer: $answer
  operation_id: $operation_id
  seen: $append($list(($listed.operations ?? [])[operation_id = $operation_id].state), $live.status)
