# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: begun
name: sends a command with a deadline of 200 ms; gives the `answer` and, if it runs on, its `operation_id`, else null
takes: [to, input]

steps:
  - { use: permitted, with: { command: { to: $to, input: $input } }, as: allowed }
  - { command: "$set($allowed, 'deadline_ms', 200)", as: answer }
  - let: { handle: "$answer.status in ['accepted', 'running', 'unknown'] ? ($answer.operation_id ?? null) : null" }
  - if: $handle != null
    then:
      - finally:
          - { call: mhs.operations.cancel, to: $to, params: { operation_id: $handle }, may_fail_with: [MHS.*] }

gives: { answer: $answer, operation_id: $handle }
