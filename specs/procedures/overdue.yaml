# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: overdue
name: a command that outlasts its deadline is answered as timed out, unknown or still running
takes: [command]

steps:
  - { command: $command, may_fail_with: [MHS.OUTCOME.TIMEOUT], as: answer }
  - finally:
      - if: $exists($answer.operation_id) and $step.answer.outcome != 'rejected'
        then:
          # The delay hook does nothing but wait, so there is nothing to see through.
          - when: $command.to.capability_id = 'x-cap.mhs-test.delay.v1'
            call: mhs.operations.cancel
            to: $command.to
            params: { operation_id: $answer.operation_id }
            may_fail_with: [MHS.*]
          - { use: ended, with: { of: $command.to, operation_id: $answer.operation_id } }
  - assert:
      the endpoint says that the command is overdue: >-
        $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT'
        or $step.answer.outcome = 'unknown'
        or ($step.answer.outcome in ['accepted', 'running'] and $exists($answer.operation_id))

gives: $step.answer.mhs_code
