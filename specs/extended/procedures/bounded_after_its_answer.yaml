# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: bounded_after_its_answer
name: a command that the harness holds, and whose caller is answered at once, is still stopped at its maximum duration
takes: [command]

steps:
  - { use: permitted, with: { command: $command }, as: allowed }
  - { command: "$set($allowed, 'deadline_ms', 100)", may_fail_with: [MHS.LIMIT.*], as: early }
  - if: $step.early.outcome in ['accepted', 'running', 'unknown'] and $exists($early.operation_id)
    then:
      - poll: { call: mhs.operations.get, to: $command.to, params: { operation_id: $early.operation_id } }
        until: $not($final.status in ['accepted', 'running', 'unknown'])
        within_ms: $command.to.max_duration_ms + 1500
        as: final
        assert:
          one whose caller has been answered is stopped too: $not($final.status in ['accepted', 'running', 'completed'])
    else:
      - note: no second command was left running beside the first
