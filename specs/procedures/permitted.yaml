# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: permitted
name: the command, with a permit if its binding needs one
takes: [command]

steps:
  - when: $command.to.gated or $command.to.hazardous
    permit: { to: $command.to, input: $command.input }
    as: permit

gives: >-
  $exists($permit) ? $set($command, 'permit_id', $permit.permit_id) : $command
