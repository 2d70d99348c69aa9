# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: command_message
name: gives the JSON-RPC request for a command, to send in a frame
takes: [command]

steps:
  - prepare: mhs.command
    to: $command.to
    params: { capability_id: $command.to.capability_id, resource: $command.to.resource, input: $command.input }
    as: request

gives: $request
