# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: under_way
name: >-
  sends a slow command with a deadline of 100 ms and leaves it running, until the test ends at the latest; gives the
  `answer` and the `operation_id`
takes: [command]

steps:
  - { use: permitted, with: { command: $command }, as: allowed }
  - command: $set($allowed, 'deadline_ms', 100)
    may_fail_with: [MHS.SESSION.EXPIRED]
    as: receipt
  - needs:
      # A brief session may expire first.
      a command that is dispatched in time:
        that: >-
          $step.receipt.outcome != 'error'
          and $not($receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.OUTCOME.TIMEOUT')
          and $not($receipt.status = 'cancelled' and $exists($command.session_id))
        remedy: run again when the endpoint has less to do
      a command that is still running at its deadline:
        that: $receipt.status != 'completed'
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
  - { use: device_was_able, with: { receipt: $receipt } }
  - assert:
      the slow command is under way: $receipt.status in ['accepted', 'running', 'unknown']
  - when: $not($exists($receipt.operation_id))
    call: mhs.operations.list
    to: $command.to
    params: { session_id: $step.receipt.params.session_id }
    as: listed
  - let:
      handle: $receipt.operation_id ?? $listed.operations[state in ['accepted', 'running']][-1].operation_id
  - finally:
      - { call: mhs.operations.cancel, to: $command.to, params: { operation_id: $handle }, may_fail_with: [MHS.*] }

gives: { answer: $receipt, operation_id: $handle }
