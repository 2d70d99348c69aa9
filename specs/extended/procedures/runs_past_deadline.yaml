# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: runs_past_deadline
name: a command that outlasts its deadline is answered as its binding demands, runs on, and completes
takes: [to, input]

steps:
  - { use: under_way, with: { command: { to: $to, input: $input } }, as: running }
  - let: { answer: $running.answer }
    assert:
      a long-running command is answered as running, with its operation:
        when: $to.long_running
        that: $answer.status = 'running' and $exists($answer.operation_id)
      any other is answered as unknown, timed out and not retryable:
        when: $not($to.long_running)
        that: >-
          $answer.status = 'unknown' and $answer.error.mhs_code = 'MHS.OUTCOME.TIMEOUT'
          and ($answer.error.retryable ?? null) = false
  - call: mhs.operations.get
    to: $to
    params: { operation_id: $running.operation_id }
    as: live
    assert:
      the operation is then seen running, unless it has completed: $live.status in ['running', 'completed']
  # A command whose outcome is unknown is never sent again (CON-024).
  - when: $answer.status = 'running'
    command: { to: $to, input: $input, command_id: $answer.command_id, deadline_ms: 100 }
    as: replay
    assert:
      a repeat reports the same operation: ($replay.operation_id ?? null) = $running.operation_id
  - { use: ended, with: { of: $to, operation_id: $running.operation_id }, as: final }
  - { use: device_was_able, with: { receipt: $final } }
  - needs:
      a command that ends within five seconds:
        that: $final.status != 'running'
        remedy: give {{ $to.capability_id }} a quicker valid input in --fixtures
  - assert:
      the command completes after all: $final.status = 'completed'
