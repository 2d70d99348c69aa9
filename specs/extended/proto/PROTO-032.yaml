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
  - { use: slow_commands, as: slow }
  # The delay hook, where there is one, is sure to heed a cancel and to outlast it.
  - let:
      command: "$slow[-1].to.hook ? $slow[-1] : $slow[0]"
      target: $command.to
  - { use: under_way, with: { command: $command }, as: running }
  - call: mhs.operations.cancel
    to: $target
    params: { operation_id: $running.operation_id, deadline_ms: 1 }
    may_fail_with: [MHS.OUTCOME.TIMEOUT]
    as: hasty
  # A millisecond may pass before the cancel is taken up (OP-012).
  - when: $step.hasty.outcome in ['error', 'unknown']
    call: mhs.operations.cancel
    to: $target
    params: { operation_id: $running.operation_id, deadline_ms: 500 }
    as: patient
  - let: { answer: $patient ?? $hasty }
  - call: mhs.operations.get
    to: $target
    params: { operation_id: $running.operation_id }
    as: next
    assert:
      the cancel is answered within a second of its deadline: $step.hasty.elapsed_ms < 1001
      an operation that is said to have ended is not under way afterwards:
        when: $answer.status != 'running'
        that: $next.status = $answer.status
      a pending cancellation is recorded, and claims no safe state:
        when: $answer.status = 'running'
        that: ($answer.cancellation.safe_state_achieved ?? null) = false
  - { use: ended, with: { of: $target, operation_id: $running.operation_id }, as: final }
  # A device may run to its end, be slow to stop, or fail on the way.
  - let:
      heeded: >-
        $target.hook or $final.status = 'cancelled'
        or ($final.status = 'failed' and $not($covers(['MHS.DEVICE.*', 'MHS.SAFETY.*', 'MHS.OUTCOME.*'], $final.error.mhs_code)))
  # A driver may be too quick for a cancel. The harness's delay is not.
  - if: $run.in_process and $final.status in ['completed', 'failed'] and $not($heeded)
    then:
      - inject: { fault: delay, to: $target, ms: 3000 }
        steps:
          - { use: under_way, with: { command: $command }, as: held }
          - { call: mhs.operations.cancel, to: $target, params: { operation_id: $held.operation_id } }
          - use: ended
            with: { of: $target, operation_id: $held.operation_id }
            as: given_up
            assert:
              an operation that is held before its driver ends as cancelled: $given_up.status = 'cancelled'
  - needs:
      an operation that heeds the cancel within five seconds, before it would have finished:
        that: $heeded
        remedy: give {{ $target.capability_id }} a slower valid input in --fixtures
  - assert:
      the operation ends as cancelled: $final.status = 'cancelled'

  - if: $run.in_process and $not($target.hardware)
    then:
      - inject: { fault: deaf_delay, to: $target, ms: 5000 }
        steps:
          - { use: under_way, with: { command: $command }, as: deaf }
          - let: { calls: $count($run.bridge_calls) }
          - call: mhs.operations.cancel
            to: $target
            params: { operation_id: $deaf.operation_id, deadline_ms: 100 }
            as: pending
          - { call: mhs.operations.get, to: $target, params: { operation_id: $deaf.operation_id }, as: polled }
          # What is still queued can be dropped, and the endpoint's own stop path may vouch for the stop.
          - let: { unheard: "$deaf.answer.status != 'accepted' and $count($run.bridge_calls) = $calls" }
      - use: ended
        with: { of: $target, operation_id: $deaf.operation_id }
        as: released
        assert:
          a driver that does not give in does not hold up the answer: $step.pending.elapsed_ms < 1100
          while the driver has not given in, the cancel answers running and not safe:
            when: $deaf.answer.status != 'accepted' and ($step.pending.bridge_calls ?? []) = []
            that: $pending.status = 'running' and $pending.cancellation.safe_state_achieved = false
          the cancellation is still pending when it is polled:
            when: $unheard
            that: $polled.status = 'running' and ($polled.cancellation.safe_state_achieved ?? null) = false
          # A driver that was told before it began may have missed it.
          the cancellation goes on after its deadline:
            when: $target.hook
            that: $released.status = 'cancelled'
            else: warn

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
  a cancel is noted, and never passed on:
    subject: { reference: conveyor, test_profile: true }
    fails: the operation ends as cancelled
    rules:
      - on: mhs.operations.cancel
        request: { method: mhs.operations.get, params.deadline_ms: 1000 }
        response: { result.cancellation: { safe_state_achieved: false } }
  asking the driver to stop counts as a stop:
    subject: bench
    fails: while the driver has not given in, the cancel answers running and not safe
    rules:
      - on: mhs.operations.cancel
        when: $request.params.deadline_ms = 100
        response: { result.status: cancelled }
  a cancel is never passed on, where there is no delay hook:
    subject: { reference: bench, device: 0 }
    fails: an operation that is held before its driver ends as cancelled
    rules:
      - on: mhs.operations.cancel
        request: { method: mhs.operations.get, params.deadline_ms: 1000 }
        response: { result.cancellation: { safe_state_achieved: false } }
  the cancel waits for the driver for a fixed time:
    subject: bench
    fails: a driver that does not give in does not hold up the answer
    rules:
      - { on: mhs.operations.cancel, when: $request.params.deadline_ms = 100, delay: 1100 }
  a cancel that runs out of time marks the operation as cancelled:
    subject: bench
    fails: the cancellation is still pending when it is polled
    rules:
      - on: mhs.operations.get
        when: $history[-1].request.method = 'mhs.operations.cancel' and $history[-1].request.params.deadline_ms = 100
        response: { result.status: cancelled }
  a cancel that runs out of time is withdrawn:
    subject: { reference: conveyor, test_profile: true }
    fails: the cancellation goes on after its deadline
    rules:
      - on: mhs.operations.get
        when: >-
          $response.result.status = 'cancelled'
          and $exists($history[request.method = 'mhs.operations.cancel' and request.params.deadline_ms = 100])
        response: { result.status: completed }
