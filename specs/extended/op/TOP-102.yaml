# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TOP-102
name: a command that cannot be cancelled is given up as unknown at its maximum duration
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-011, CORE-100, CORE-101]
required: false

steps:
  - pick: >-
      $bindings[eligible and runnable and $not(cancellable or long_running) and (max_duration_ms ?? 600000) <= 2000]^(max_duration_ms)
    as: target
    needs: a binding that cannot be cancelled, with a maximum duration of two seconds or less and an input to run
  - inject: { fault: delay, to: $target, ms: $target.max_duration_ms + 1000 }
    steps:
      - { command: { to: $target, input: $target.input, deadline_ms: $target.max_duration_ms + 5000 }, as: receipt }
  - { use: device_was_able, with: { receipt: $receipt } }
  - when: $exists($receipt.operation_id)
    use: ended
    with: { of: $target, operation_id: $receipt.operation_id }
  - needs:
      a command that is waited for until it is given up: >-
        $not($receipt.status in ['accepted', 'rejected'] or ($receipt.status = 'running' and $step.receipt.elapsed_ms < $target.max_duration_ms))

assertions:
  # The endpoint may tell any command to stop (SAFE-017), and the harness heeds that.
  the wait ends as unknown and timed out, or as cancelled: >-
    $receipt.status = 'cancelled' or ($receipt.status = 'unknown' and $step.receipt.mhs_code = 'MHS.OUTCOME.TIMEOUT')
  it is not given up early: $step.receipt.elapsed_ms >= 0.9 * $target.max_duration_ms
  an unknown outcome names the maximum duration, and is not retryable:
    when: $receipt.status = 'unknown'
    that: ($receipt.error.details.reason ?? null) = 'max_duration_exceeded' and ($receipt.error.retryable ?? null) = false

detail: "{{ $target.capability_id }} was given up at {{ $target.max_duration_ms }} ms, held back by the harness"
mhs_code: MHS.OUTCOME.TIMEOUT

catches:
  only the deadline ends the wait:
    subject: { reference: conveyor, manifest: { "capabilities['cap.world.step.v1'].constraints.max_duration_ms": 100 } }
    fails: the wait ends as unknown and timed out, or as cancelled
    really: { "capabilities['cap.world.step.v1'].constraints.max_duration_ms": 60000 }
  a command is given up long before its maximum duration:
    subject: { reference: conveyor, manifest: { "capabilities['cap.world.step.v1'].constraints.max_duration_ms": 600 } }
    fails: it is not given up early
    really: { "capabilities['cap.world.step.v1'].constraints.max_duration_ms": 10 }
  the caller is invited to try again:
    subject: { reference: conveyor, manifest: { "capabilities['cap.world.step.v1'].constraints.max_duration_ms": 100 } }
    fails: an unknown outcome names the maximum duration, and is not retryable
    rules:
      - { on: mhs.command, response: { result.error.retryable: true } }
