# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-017
name: an operation that reaches its maximum duration is told to stop then, and is unknown if it does not
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-017, CORE-101]
required: false

steps:
  - pick_all: >-
      $bindings[
        cancellable and actuates and mode != 'replay' and $not(stop or safe_state or hook)
        and $exists(max_duration_ms) and max_duration_ms <= 10000
      ]^(max_duration_ms)
    as: brief
    needs: a cancellable binding with a maximum duration of ten seconds or less
  - pick: $brief[runnable]
    as: target
    needs: an input that it may be started with
    remedy: "{{ $brief[0].why_not_runnable }}"
  - let:
      bound_ms: $target.max_duration_ms
      command: { to: $target, input: $target.input, deadline_ms: $bound_ms + 5000 }
  - use: held_past_its_bound
    with: { command: $command }
    as: held
    assert:
      the operation ends as cancelled, or as unknown once the grace is over: >-
        $held.answer.status = 'cancelled' or ($held.answer.status = 'unknown' and $held.elapsed_ms >= $bound_ms + 200)
      it gives the maximum duration as the reason: >-
        $held.answer.status = 'unknown'
        ? ($held.answer.error.details.reason ?? null) = 'max_duration_exceeded'
        : ($held.answer.cancellation.reason ?? null) = 'max_duration_ms exceeded'
      it is not cut short before that: $held.elapsed_ms >= 0.9 * $bound_ms
  # One late answer may be the fault of a busy computer, so it takes three.
  - when: $not($held.in_time)
    for_each: [2, 3]
    each: attempt
    steps:
      - { use: held_past_its_bound, with: { command: $command }, as: retried }
    gives: $retried.in_time
    as: in_time
    assert:
      it does not run on long after it: $any($in_time)

  - if: $target.mode = 'simulated'
    then:
      - { use: permitted, with: { command: $command }, as: again }
      - inject: { fault: deaf_delay, to: $target, ms: $bound_ms + 30000 }
        steps:
          - { command: $again, as: deaf }
      - { use: device_was_able, with: { receipt: $deaf } }
      - { use: ended, with: { of: $target, operation_id: $deaf.operation_id }, when: $exists($deaf.operation_id) }
      - assert:
          one that ignores the request is unknown, for that reason: >-
            $deaf.status = 'unknown' and $step.deaf.mhs_code = 'MHS.OUTCOME.TIMEOUT'
            and $deaf.error.details.reason = 'max_duration_exceeded'
          # Far more than the grace, as this is tried only once.
          its caller is not kept waiting until the deadline: $step.deaf.elapsed_ms < $bound_ms + 3000
    else:
      - note: hardware is not made to ignore a cancellation

detail: >-
  {{ $target.capability_id }} was cancelled at {{ $target.max_duration_ms }} ms; the harness's delay stood in for the
  native call

catches:
  the soak runs on past its bound:
    subject: { reference: bench, device: 0 }
    fails: the operation ends as cancelled, or as unknown once the grace is over
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 60000 }
  the soak is cut off early:
    subject: { reference: bench, device: 0 }
    fails: it is not cut short before that
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 20 }
  the soak is given twice its time:
    subject: { reference: bench, device: 0 }
    fails: it does not run on long after it
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 1600 }
  a soak that goes on is called cancelled:
    subject: bench
    fails: one that ignores the request is unknown, for that reason
    rules:
      - on: mhs.command
        when: $response.result.status = 'unknown'
        response: { result.status: cancelled, result.error: null }
  the grace lasts as long as the caller will wait:
    subject: bench
    fails: its caller is not kept waiting until the deadline
    rules:
      - on: mhs.command
        when: $value('cancelled') in $list($history.(response.result.status ?? null))
        delay: 3000
  the soak is given up, and never told to stop:
    subject: { reference: bench, device: 0 }
    fails: the held call was told to stop
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 60000 }
    rules:
      - { on: mhs.command, response: { result.status: unknown } }
  the bound is watched only while the caller waits:
    subject:
      reference: bench
      device: 0
      manifest: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.concurrency": shared }
    fails: one whose caller has been answered is stopped too
    rules:
      - { on: mhs.operations.get, response: { result.status: completed } }
