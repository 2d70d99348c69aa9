# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: cancelled
name: a command that is cancelled while it runs ends as cancelled
takes: [command]

steps:
  - { use: permitted, with: { command: $command }, as: allowed }
  - command: $set($allowed, 'deadline_ms', 100)
    may_fail_with: [MHS.OUTCOME.TIMEOUT]
    as: answer
  - needs:
      a command that is still running at its deadline:
        that: $run.in_process or $step.answer.outcome != 'completed'
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
  - assert:
      the command is still running at its deadline: $step.answer.outcome in ['accepted', 'running', 'unknown', 'error']
  - when: $not($exists($answer.operation_id))
    call: mhs.operations.list
    to: $command.to
    as: listed
  - let:
      handle?: >-
        $answer.operation_id ?? $listed.operations[
          capability_id = $command.to.capability_id and (state ?? status) in ['accepted', 'running']
        ][0].operation_id
    assert:
      the operation has an id to cancel it by: $exists($handle)
  - { call: mhs.operations.cancel, to: $command.to, params: { operation_id: $handle } }
  - { use: ended, with: { of: $command.to, operation_id: $handle }, as: final }
  - let:
      stopped: >-
        $final.status = 'cancelled' or ($final.output.status ?? null) = 'cancelled'
        or ($final.output.cancelled ?? false) = true
  - needs:
      a command that does not finish before the cancel arrives:
        that: $run.in_process or $stopped or $final.status != 'completed'
        remedy: see that the driver heeds a cancel of {{ $command.to.capability_id }}, which --driver-tests judges, or give it a slower valid input in --fixtures
  - assert:
      the operation ends as cancelled: $stopped
