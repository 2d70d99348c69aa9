# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: completed
name: the command completes, unless the device is in no condition for it; gives its final receipt
takes: [command]

steps:
  - { command: $command, as: answer }
  - when: $answer.status in ['accepted', 'running']
    poll: { call: mhs.operations.get, to: $command.to, params: { operation_id: $answer.operation_id } }
    until: $not($latest.status in ['accepted', 'running'])
    within_ms: 30000
    as: latest
  - let: { receipt: $latest ?? $answer }
  - when: $receipt.status in ['accepted', 'running']
    call: mhs.operations.cancel
    to: $command.to
    params: { operation_id: $answer.operation_id }
    may_fail_with: [MHS.OPERATION.*]
  - { use: device_was_able, with: { receipt: $receipt } }
  - { use: not_cut_off, with: { to: $command.to, receipt: $receipt } }
  - needs:
      a command that ends within 30 seconds:
        that: $not($receipt.status in ['accepted', 'running'])
        remedy: give {{ $command.to.capability_id }} a quicker valid input in --fixtures
  - assert:
      the command completes: $receipt.status = 'completed'

gives: $receipt
