# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: under_way
name: sends a slow command and leaves it running, until the test ends at the latest; gives its operation id
takes: [command]

steps:
  - when: $command.to.gated
    permit: { to: $command.to, input: $command.input, session_id?: $command.session_id }
    as: permit
  - let:
      allowed: "$command.to.gated ? $set($command, 'permit_id', $permit.permit_id) : $command"
  - command: $set($allowed, 'deadline_ms', 100)
    may_fail_with: [MHS.SESSION.EXPIRED]
    as: receipt
  - needs:
      a command that is dispatched in time:
        that: >-
          $step.receipt.outcome != 'error'
          and $not($receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: run again when the endpoint has less to do
      a command that is still running at its deadline:
        that: $receipt.status != 'completed'
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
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

gives: $handle
