# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: first_outcome
name: sends a command and, if it is handed over (CAP-030), follows it for up to two seconds; gives what it was last seen as
takes: [command]

steps:
  - { command: $command, as: answer }
  - when: $answer.status in ['accepted', 'running']
    poll: { call: mhs.operations.get, to: $command.to, params: { operation_id: $answer.operation_id } }
    until: $not($latest.status in ['accepted', 'running'])
    as: latest

gives: $latest ?? $answer
