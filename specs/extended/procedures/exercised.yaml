# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: exercised
name: a command that only serves to move a device completes; one that the device will not carry out ends the test as a skip
takes: [command]

steps:
  - { command: $command, as: receipt }
  - when: $receipt.status in ['accepted', 'running']
    use: ended
    with: { of: $command.to, operation_id: $receipt.operation_id }
    as: latest
  - let: { last: $latest ?? $receipt }
  - needs:
      a command that the device carries out:
        that: $last.status = 'completed'
        remedy: "give {{ $command.to.capability_id }} inputs in --fixtures that work one after the other; this one was {{ $last.status }}"

gives: $last
