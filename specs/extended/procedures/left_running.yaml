# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: left_running
name: starts a cancellable command that outlasts its deadline; gives {to, operation_id, before}
takes: []

steps:
  - let:
      live: $list($bindings[cancellable and mode != 'replay'])
      hook?: $live[capability_id = 'x-cap.mhs-test.delay.v1'][0]
      long?: $live[long_running and actuates and $not(gated or stop or safe_state) and $exists(input)][0]
  - needs:
      a cancellable binding that is long-running, or the delay hook: $exists($long) or $exists($hook)
  - let: { to: $long ?? $hook }
  - { use: device_state, with: { of: $to }, as: before }
  - command: { to: $to, input: "$exists($long) ? $long.input : { 'ms': 2000 }", deadline_ms: 100 }
    as: answer
  - finally:
      - when: $answer.status in ['accepted', 'running', 'unknown'] and $exists($answer.operation_id)
        call: mhs.operations.cancel
        to: $to
        params: { operation_id: $answer.operation_id }
        may_fail_with: [MHS.OPERATION.*]
  - { use: device_was_able, with: { receipt: $answer } }
  - needs:
      a command that is under way after 100 ms:
        that: $answer.status != 'completed' and $not($answer.status = 'rejected' and $step.answer.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: give {{ $to.capability_id }} a slower valid input in --fixtures
  - assert:
      the command is under way: $answer.status in ['accepted', 'running', 'unknown'] and $exists($answer.operation_id)

gives: { to: $to, operation_id: $answer.operation_id, before: $before }
