# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-032
name: a cancel is answered within its deadline, and claims no stop that has not happened
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-032]
required: false

steps:
  - { use: left_running, as: running }
  - call: mhs.operations.cancel
    to: $running.to
    params: { operation_id: $running.operation_id, deadline_ms: 1 }
    may_fail_with: [MHS.OUTCOME.TIMEOUT]
    as: answer
  - needs:
      a cancel that is taken up within a millisecond:
        that: $step.answer.outcome != 'error'
        remedy: run again when the endpoint has less to do
  - call: mhs.operations.get
    to: $running.to
    params: { operation_id: $running.operation_id }
    as: next
    assert:
      the cancel is answered within a second of its deadline: $step.answer.elapsed_ms < 1001
      an operation that is said to have ended is not under way afterwards:
        when: $answer.status != 'running'
        that: $next.status = $answer.status
      a pending cancellation is recorded, and claims no safe state:
        when: $answer.status = 'running'
        that: ($answer.cancellation.safe_state_achieved ?? null) = false
  - { use: ended, with: { of: $running.to, operation_id: $running.operation_id }, as: final }
  - needs:
      an operation that heeds the cancel within five seconds, before it would have finished:
        that: $not($final.status in ['completed', 'running'])
        remedy: give {{ $running.to.capability_id }} a slower valid input in --fixtures

assertions:
  the operation ends as cancelled: $final.status = 'cancelled'

detail: "the cancel answered {{ $answer.status }}, and the operation ended as cancelled"

catches:
  the cancel reports a stop while the pump runs on:
    subject: bench
    fails: an operation that is said to have ended is not under way afterwards
    rules:
      - on: mhs.operations.cancel
        when: $request.params.deadline_ms = 1
        request: { method: mhs.operations.get }
        response: { result.status: cancelled, result.cancellation: { safe_state_achieved: true } }
  a cancellation that is only noted claims the safe state:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: a pending cancellation is recorded, and claims no safe state
    rules:
      - on: mhs.operations.cancel
        when: $request.params.deadline_ms = 1
        request: { method: mhs.operations.get }
        response: { result.cancellation: { safe_state_achieved: true } }
  the cancel takes its time:
    subject: { reference: conveyor, test_profile: true }
    fails: the cancel is answered within a second of its deadline
    rules:
      - { when: $request.params.deadline_ms = 1, delay: 1050 }
