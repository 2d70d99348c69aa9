# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: carried_out
name: the command is carried out; gives its receipt, the final one if it had to be waited for
takes: [command]

steps:
  - command: $command
    as: receipt
    assert:
      the command is carried out: $receipt.status in ['completed', 'accepted', 'running']
  - when: $receipt.status != 'completed'
    poll: { call: mhs.operations.get, to: $command.to, params: { operation_id: $receipt.operation_id } }
    until: $not($latest.status in ['accepted', 'running'])
    within_ms: 30000
    as: latest
    assert:
      it does not fail later: $latest.status in ['completed', 'accepted', 'running']

gives: $latest ?? $receipt
