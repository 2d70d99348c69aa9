# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-012
name: a command whose deadline passes before dispatch is rejected, does not run, and keeps its permit
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-012, OP-001, CORE-061, CORE-084, CORE-090, CORE-091, CORE-103]
required: false

steps:
  - pick: $interlocks[target.runnable]
    as: first
    needs: an interlock that gates a binding which may be commanded
  - let:
      # Of any interlock, as only such a binding shows that the permit is given back.
      guarded?: >-
        $list($interlocks[$exists(target)].(
          $one := $;
          $append([target], others)[gated and runnable and $not(stop or safe_state or hardware)].{ 'by': $one, 'to': $ }
        ))[0]
      with_permit?: $guarded.to
  - { when: $exists($with_permit), permit: { to: $with_permit, input: $with_permit.input }, may_fail_with: [MHS.*], as: permit }
  - let:
      target: "$exists($permit.permit_id) ? $with_permit : $first.target"
      interlock: "$exists($permit.permit_id) ? $guarded.by : $first"
      allowed: { to: $target, input: $target.input, permit_id?: $permit.permit_id }
  - needs:
      # A missing permit is noticed before the interlocks are read (CORE-060).
      a binding behind it that needs no permit, or was given one:
        that: $not($target.gated) or $exists($permit.permit_id)
        remedy: pass approvals that the endpoint accepts with --approvals
  - { read: $target, as: before }
  - inject: { fault: interlock_delay, interlock: $interlock, ms: 150 }
    steps:
      - { command: "$set($allowed, 'deadline_ms', 20)", refusable: true, as: receipt }
  - { use: device_was_able, with: { receipt: $receipt } }
  - needs:
      # One that keeps the interlocks' states at hand dispatches in time.
      an endpoint that waits for the interlock: >-
        ($step.receipt.bridge_calls = [] and $receipt.status != 'accepted') or $step.receipt.elapsed_ms >= 140
  - read: $target
    as: after
    assert:
      it is rejected as timed out: $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.OUTCOME.TIMEOUT'
      nothing is dispatched: $step.receipt.bridge_calls = [] and $after.revision = $before.revision
      the reason is the deadline before dispatch: ($receipt.error.details.reason ?? null) = 'deadline_exceeded_before_dispatch'
      it may be retried: ($receipt.error.retryable ?? null) = true
  # With the same id and the same permit: the rejection has used up neither.
  - use: completed
    with: { command: "$set($allowed, 'command_id', $receipt.command_id)" }
    as: retry
    assert:
      it has not run meanwhile: $not($retry.replayed ?? false) and ($retry.state_revision_before ?? $before.revision) = $before.revision
  - inject: { fault: interlock_delay, interlock: $interlock, ms: 3000, may_not_fire: true }
    steps:
      - call: mhs.safety.status
        to: $target
        params: { deadline_ms: 50 }
        may_fail_with: [MHS.OUTCOME.TIMEOUT]
        as: status
        assert:
          a read that is held up answers or times out within a second of its deadline: $step.status.elapsed_ms < 1050

detail: "{{ $target.capability_id }} was rejected at its deadline, and ran when it was sent again"
mhs_code: MHS.OUTCOME.TIMEOUT

catches:
  the command is dispatched however late it is:
    subject: conveyor
    fails: nothing is dispatched
    rules:
      - when: $request.params.deadline_ms = 20
        request: { params.deadline_ms: 5000 }
  the permit is spent all the same:
    subject: conveyor
    fails: the command completes
    rules:
      - on: mhs.command
        when: $request.params.deadline_ms != 20
        send: [{ method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }]
  the command is rejected, and dispatched later:
    subject: conveyor
    fails: it has not run meanwhile
    rules:
      - on: mhs.command
        when: $request.params.deadline_ms != 20
        send: [{ method: mhs.command, params: $request.params }]
  the safety status waits for the sensor however long it takes:
    subject: conveyor
    fails: a read that is held up answers or times out within a second of its deadline
    rules:
      - { on: mhs.safety.status, when: $request.params.deadline_ms = 50, delay: 1200 }
  a timeout before dispatch gives no reason:
    subject: conveyor
    fails: the reason is the deadline before dispatch
    rules:
      - { when: $request.params.deadline_ms = 20, response: { result.error.details: null } }
  a timeout before dispatch forbids a retry:
    subject: conveyor
    fails: it may be retried
    rules:
      - { when: $request.params.deadline_ms = 20, response: { result.error.retryable: false } }
