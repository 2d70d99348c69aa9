# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: command_message
name: gives the JSON-RPC request for a command, to send in a frame
takes: [command]

steps:
  - { read: $command.to, as: reading }

gives:
  jsonrpc: "2.0"
  id: $ulid()
  method: mhs.command
  params:
    session_id: $step.reading.params.session_id
    device_id: $command.to.device_id
    capability_id: $command.to.capability_id
    resource: $command.to.resource
    input: $command.input
    command_id: $command.command_id ?? $ulid()
    deadline_ms: $step.reading.params.deadline_ms
