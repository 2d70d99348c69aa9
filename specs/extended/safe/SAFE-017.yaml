# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-017
name: an operation that reaches its maximum duration is told to stop
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-017]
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
  - { use: permitted, with: { command: { to: $target, input: $target.input } }, as: allowed }
  - inject: { fault: delay, to: $target, ms: $target.max_duration_ms + 1000 }
    steps:
      - { command: "$set($allowed, 'deadline_ms', $target.max_duration_ms + 5000)", as: receipt }
  - { use: device_was_able, with: { receipt: $receipt } }

assertions:
  the operation ends as cancelled: $receipt.status = 'cancelled'
  it gives the maximum duration as the reason: ($receipt.cancellation.reason ?? null) = 'max_duration_ms exceeded'
  it is not cut short before that: $step.receipt.elapsed_ms >= 0.9 * $target.max_duration_ms

detail: >-
  {{ $target.capability_id }} was cancelled at {{ $target.max_duration_ms }} ms; the harness's delay stood in for the
  native call

catches:
  the soak runs on past its bound:
    subject: { reference: bench, device: 0 }
    fails: the operation ends as cancelled
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 60000 }
  the soak is cut off early:
    subject: { reference: bench, device: 0 }
    fails: it is not cut short before that
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 20 }
