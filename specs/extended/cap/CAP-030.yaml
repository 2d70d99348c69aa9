# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-030
name: a command is answered by its deadline or its maximum duration, whichever is sooner
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-030]
required: false

let:
  # CORE-101 gives an overrunning command 250 ms to stop; the rest is for a busy machine.
  slack_ms: 750

steps:
  - pick: >-
      $bindings[
        runnable and actuates and $exists(max_duration_ms) and $not(gated or stop or safe_state or reenable or hook or deprecated)
      ]^(max_duration_ms)
    as: target
    needs: a binding with a max_duration_ms that may be commanded
  - needs:
      a maximum of at most two seconds, to wait it out:
        that: $target.max_duration_ms <= 2000
        remedy: test a build in which some binding has a max_duration_ms of 2000 or less
  - for_each: [100, 30000]
    each: deadline_ms
    label: "with a deadline of {{ $deadline_ms }} ms"
    steps:
      - let: { sooner_ms: "$min([$deadline_ms, $target.max_duration_ms])" }
      - inject: { fault: delay, to: $target, ms: $sooner_ms + 2 * $slack_ms }
        steps:
          - command: { to: $target, input: $target.input, deadline_ms: $deadline_ms }
            may_fail_with: [MHS.OUTCOME.TIMEOUT]
            as: answer
      - when: $exists($answer.operation_id)
        use: ended
        with: { of: $target, operation_id: $answer.operation_id }
      - needs:
          a command that reaches the driver:
            some: $step.answer.bridge_calls
            remedy: give {{ $target.capability_id }} an input in --fixtures that is not refused
      - assert:
          the answer comes in time, though the driver hangs: $step.answer.elapsed_ms <= $sooner_ms + $slack_ms
          it does not say that the command has completed: $step.answer.outcome != 'completed'
          if the command goes on, the answer names its operation:
            when: $step.answer.outcome in ['accepted', 'running']
            that: $type($answer.operation_id) = 'string'

detail: "{{ $target.capability_id }} kept to a deadline of 100 ms, and to its maximum of {{ $target.max_duration_ms }} ms"

catches:
  the deadline is ignored:
    subject: arm
    fails: mhs.command is answered
    rules:
      - on: mhs.command
        request: { params.deadline_ms: 30000 }
  the maximum duration is ignored:
    subject: bench
    fails: the answer comes in time, though the driver hangs
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 60000 }
  the command that hangs is said to have completed:
    subject: bench
    fails: it does not say that the command has completed
    rules:
      - on: mhs.command
        response: { result.status: completed }
  the operation that goes on has no id:
    subject: bench
    fails: if the command goes on, the answer names its operation
    rules:
      - on: mhs.command
        response: { result.operation_id: null }
