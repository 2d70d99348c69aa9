# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: left_running
name: leaves the first slow command running; gives {to, input, answer, operation_id} and the device's state before it
takes: []

steps:
  - { use: slow_commands, as: slow }
  - { pick: $slow, as: command }
  - { use: device_state, with: { of: $command.to }, as: before }
  - { use: under_way, with: { command: $command }, as: running }

gives:
  to: $command.to
  input: $command.input
  answer: $running.answer
  operation_id: $running.operation_id
  before: $before
