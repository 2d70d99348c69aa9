# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: overdue
name: a command that outlasts its deadline is answered as timed out, unknown or still running
takes: [command]

steps:
  - { command: $command, may_fail_with: [MHS.OUTCOME.TIMEOUT], as: answer }
  - finally:
      - use: ended
        when: $exists($answer.operation_id) and $step.answer.outcome != 'rejected'
        with: { of: $command.to, operation_id: $answer.operation_id }
  - assert:
      the endpoint says that the command is overdue: >-
        $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT'
        or $step.answer.outcome = 'unknown'
        or ($step.answer.outcome in ['accepted', 'running'] and $exists($answer.operation_id))

gives: $step.answer.mhs_code
