# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: begun
name: sends a command with a short deadline; gives the `answer` and, if it runs on, its `operation_id`, else null
takes: [to, input]

steps:
  - { use: permitted, with: { command: { to: $to, input: $input } }, as: allowed }
  - { command: "$set($allowed, 'deadline_ms', $to.long_running or $to.cancellable ? 100 : 200)", as: first }
  # On a slow endpoint the deadline may pass during the checks. Nothing ran, and the permit is given back (CORE-061).
  - when: $first.status = 'rejected' and $step.first.mhs_code = 'MHS.OUTCOME.TIMEOUT'
    command: $set($allowed, 'deadline_ms', 500)
    as: second
  - let:
      answer: $second ?? $first
      handle: "$answer.status in ['accepted', 'running', 'unknown'] ? ($answer.operation_id ?? null) : null"
  - if: $handle != null
    then:
      - finally:
          - { call: mhs.operations.cancel, to: $to, params: { operation_id: $handle }, may_fail_with: [MHS.*] }

gives: { answer: $answer, operation_id: $handle }
