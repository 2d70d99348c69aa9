# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: runs_past_deadline
name: a command that outlasts a deadline of 100 ms is answered as its binding demands, and runs on; gives its operation_id
takes: [to, input]

steps:
  - { command: { to: $to, input: $input, deadline_ms: 100 }, as: answer }
  - finally:
      - when: $exists($answer.operation_id) and $to.cancellable
        call: mhs.operations.cancel
        to: $to
        params: { operation_id: $answer.operation_id }
        may_fail_with: [MHS.OPERATION.*]
  - { use: device_was_able, with: { receipt: $answer } }
  - needs:
      a command that is under way after 100 ms:
        that: $answer.status != 'completed' and $not($answer.status = 'rejected' and $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: give {{ $to.capability_id }} a slower valid input in --fixtures
  - assert:
      a long-running command is answered as running:
        when: $to.long_running
        that: $answer.status = 'running'
      any other is answered as unknown, timed out and not retryable:
        when: $not($to.long_running)
        that: >-
          $answer.status = 'unknown' and $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT'
          and ($answer.error.retryable ?? null) = false
      the answer names the operation: $exists($answer.operation_id)
  - call: mhs.operations.get
    to: $to
    params: { operation_id: $answer.operation_id }
    as: live
    assert:
      the operation is then seen running, unless it has completed: $live.status in ['running', 'completed']
  # A command whose outcome is unknown is never sent again (CON-024).
  - when: $answer.status = 'running'
    command: { to: $to, input: $input, command_id: $answer.command_id, deadline_ms: 100 }
    as: replay
    assert:
      a repeat reports the same operation: ($replay.operation_id ?? null) = $answer.operation_id

gives: $answer.operation_id
