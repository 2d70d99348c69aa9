# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: dispatched
name: a request for something that does not exist reaches its method, whatever that answers
takes: [method, params]

steps:
  - call: $method
    to: $primary
    params: $params
    may_fail_with: [MHS.*]
    as: answer
  - when: $step.answer.outcome = 'error'
    assert:
      the method exists:
        that: $step.answer.mhs_code != 'MHS.PROTOCOL.METHOD_NOT_FOUND'
        mhs_code: MHS.PROTOCOL.METHOD_NOT_FOUND
      the refusal comes from the method, not from before it: >-
        $not($covers([
          'MHS.PROTOCOL.DEADLINE_INVALID', 'MHS.PROTOCOL.INVALID_REQUEST', 'MHS.PROTOCOL.PARSE_ERROR',
          'MHS.PROTOCOL.BATCH_TOO_LARGE', 'MHS.TRANSPORT.*', 'MHS.AUTH.UNAUTHENTICATED', 'MHS.INTERNAL.*',
          'MHS.LIMIT.RATE_EXCEEDED'
        ], $step.answer.mhs_code))

gives: $step.answer.outcome
