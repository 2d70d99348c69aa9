# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: deadline_demanded
name: the request, sent without deadline_ms, is refused for that reason
takes: [to, method, params]

steps:
  - call: $method
    to: $to
    params: $params
    omit: [deadline_ms]
    refusable: true
    may_fail_with: [MHS.*]
    as: answer
  # An endpoint need not implement writes or snapshots, nor grant writes.
  - if: >-
      $not($method in ['mhs.resource.write', 'mhs.snapshot'])
      or $not($step.answer.mhs_code in ['MHS.PROTOCOL.METHOD_NOT_FOUND', 'MHS.SESSION.CAPABILITY_NOT_GRANTED'])
    then:
      - assert:
          it is refused for want of a deadline: >-
            $step.answer.outcome = 'error' and $step.answer.mhs_code = 'MHS.PROTOCOL.DEADLINE_INVALID'
      - assert:
          the JSON-RPC code is that of invalid params: $answer.code = -32602
          the driver is not called:
            when: $exists($step.answer.bridge_calls)
            none: $step.answer.bridge_calls
