# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-081
name: a reset that the driver refuses or botches, that an e-stop overtakes, or that times out, keeps the latch
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-081]
required: false

steps:
  - { use: native_stop, as: target }
  - estop: $target
  - inject: { fault: reset_refuse, to: $target }
    steps:
      - { reset: $target, as: refused }
      - needs:
          a driver with a reset of its own: { some: "$step.refused.bridge_calls[method = 'reset']" }
  - use: engaged
    with: { of: $target }
    as: after_refusal
    assert:
      the driver's refusal is passed on, and the latch kept: >-
        $after_refusal and $step.refused.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
        and ($refused.error.details.reason ?? null) = 'bridge_refused'
        and ($refused.error.details.bridge_code ?? null) = 'MHS.DEVICE.FAILED'
  - inject: { fault: reset_raise, to: $target }
    steps:
      - { reset: $target, as: botched }
  - use: engaged
    with: { of: $target }
    as: after_exception
    assert:
      the driver's exception fails the reset, and the latch is kept: $after_exception and $botched.status = 'failed'
  - let: { since: $count($run.bridge_calls) }
  - inject: { fault: reset_delay, to: $target, ms: 30000 }
    steps:
      - { start: { reset: $target }, as: resetting }
      - { use: driver_calls, with: { of: $target, since: $since, awaited: reset_delay } }
      - { estop: $target, as: second }
      - let: { before_lift: $count($run.bridge_calls) }
  - { await: $resetting, as: overtaken }
  - { poll: { call: mhs.safety.status, to: $target }, until: $count($run.bridge_calls) > $before_lift, as: status }
  - let: { later: "$list($filter($run.bridge_calls, function($one, $index) { $index >= $before_lift }))" }
  - use: engaged
    with: { of: $target }
    as: after_stop
    assert:
      a reset that a stop overtook has failed, and the latch is kept: >-
        $after_stop and $overtaken.status = 'failed' and ($overtaken.error.mhs_code ?? null) = 'MHS.SAFETY.RESET_REFUSED'
        and ($overtaken.error.details.reason ?? null) = 'estop_during_reset'
      it says that the driver was reset, and that the latch holds: >-
        ($overtaken.error.details.bridge_reset ?? null) = 'completed' and ($overtaken.error.details.latched ?? null) = true
      the device is stopped again after the driver's reset: >-
        ($overtaken.error.details.stop_reasserted ?? false)
        and $exists($later[method = 'estop' or (capability_id ?? null) = 'cap.motion.estop.v1'])
      the driver's reset advances the revision:
        when: $exists($overtaken.state_revision_after) and $exists($second.state_revision_after)
        that: $overtaken.state_revision_after > $second.state_revision_after

  # A late report of the interlocks holds the reset up before it reaches the driver.
  - let: { interlock?: "$interlocks[device_id = $target.device_id][0]" }
  - if: $exists($interlock)
    then:
      - inject: { fault: interlock_delay, interlock: $interlock, ms: 100, may_not_fire: true }
        steps:
          - { reset: { to: $target, deadline_ms: 20 }, may_fail_with: [MHS.OUTCOME.TIMEOUT], as: late }
      - if: $step.late.mhs_code = 'MHS.OUTCOME.TIMEOUT' and $count($step.late.bridge_calls[method = 'reset']) = 0
        then:
          - let: { answered: $count($run.bridge_calls) }
          - wait: 150
          - use: engaged
            with: { of: $target }
            as: after_timeout
            assert:
              a reset that timed out before the driver is not performed: >-
                $after_timeout and $count($filter($run.bridge_calls, function($one, $index) {
                  $index >= $answered and $one.method = 'reset'
                })) = 0
        else:
          - note: no reset could be made to time out before the driver
    else:
      - note: without an interlock, no reset could be made to time out before the driver

detail: the device stayed latched after each reset that went wrong

catches:
  the driver's refusal is ignored:
    subject: conveyor
    fails: the driver's refusal is passed on, and the latch kept
    rules:
      - when: $response.result.error.details.reason = 'bridge_refused'
        response: { result.status: completed, result.error: null }
  the driver's exception is swallowed:
    subject: conveyor
    fails: the driver's exception fails the reset, and the latch is kept
    rules:
      - when: $response.result.error.mhs_code = 'MHS.ADAPTER.SHIM_FAILED'
        response: { result.status: completed, result.error: null }
  a slow reset releases the stop that came after it:
    subject: conveyor
    fails: a reset that a stop overtook has failed, and the latch is kept
    rules:
      - when: $response.result.error.details.reason = 'estop_during_reset'
        then_send: [{ method: mhs.safety.reset, params: "$set($request.params, 'command_id', $ulid())" }]
  the driver is left as its reset made it:
    subject: conveyor
    fails: the device is stopped again after the driver's reset
    rules:
      - when: $response.result.error.details.reason = 'estop_during_reset'
        response: { result.error.details.stop_reasserted: false }
  the receipt hides that the driver was reset:
    subject: conveyor
    fails: it says that the driver was reset, and that the latch holds
    rules:
      - when: $response.result.error.details.reason = 'estop_during_reset'
        response: { result.error.details.bridge_reset: not_called }
  a reset that failed counts as one that did nothing:
    subject: conveyor
    fails: the driver's reset advances the revision
    rules:
      - when: $response.result.error.details.reason = 'estop_during_reset'
        response: { result.state_revision_after: $response.result.state_revision_before }
  a reset that was answered with a time-out is carried out later:
    subject: conveyor
    fails: a reset that timed out before the driver is not performed
    rules:
      - on: mhs.safety.status
        when: $history[-1].request.method = 'mhs.safety.reset' and $history[-1].request.params.deadline_ms = 20
        send:
          - method: mhs.safety.reset
            params: $set($set($history[-1].request.params, 'command_id', $ulid()), 'deadline_ms', 2000)
