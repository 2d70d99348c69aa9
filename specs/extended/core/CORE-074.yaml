# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-074
name: a native stop that hangs delays neither the latch, the answer nor the safe-state actions, and blocks the reset
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-074, CORE-077, CORE-080]
required: false

steps:
  - { use: native_stop, as: target }
  - let:
      budget_ms: $target.device.safety.estop.latency_ms ?? 1000
      bound: $list($bindings[device_id = $target.device_id and capability_id != 'cap.motion.estop.v1'].capability_id)
      actions: $list(($target.device.safety.safe_state.achieved_by ?? [])[$ in $bound])
      since: $count($run.bridge_calls)
  - needs:
      an e-stop budget of at most five seconds: $budget_ms <= 5000
  - inject: { fault: stop_delay, to: $target, ms: 30000 }
    steps:
      - let: { sent_at: $toMillis($clock()) }
      - { start: { estop: { to: $target, deadline_ms: 10000 } }, as: stopping }
      - use: driver_calls
        with: { of: $target, since: $since, awaited: stop_delay }
        as: early
        assert:
          the native stop is called first: ($early[effectful][0].faulted ?? null) = 'stop_delay'
      - call: mhs.safety.status
        to: $target
        as: meanwhile
        assert:
          the latch is set before the native stop is called: $meanwhile.estop.engaged
      - await: $stopping
        as: stop
        assert:
          it answers within its budget, give or take a second: $step.stop.elapsed_ms < $budget_ms + 1000
          the stop has failed, for its timeout: >-
            $stop.status = 'failed' and $step.stop.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
            and ($stop.error.details.reason ?? null) = 'timeout'
      - for_each: $actions
        may_be_empty: true
        each: action
        label: "{{ $action }}"
        steps:
          - use: driver_calls
            with: { of: $target, since: $since, awaited: $action }
            as: calls
            assert:
              every safe-state action is called meanwhile: $action in $list($calls[method = 'call'].capability_id)
              the first starts within the budget, give or take a second:
                when: $action = $actions[0]
                that: $toMillis($clock()) < $sent_at + $budget_ms + 1000
      - { use: reset_turned_away, with: { of: $target, reasons: [stop_path_pending] } }
      - estop: { to: $target, deadline_ms: 20 }
        as: hurried
        assert:
          a stop that outlasts the caller's deadline has failed, and is no timeout of the request: >-
            $hurried.status = 'failed' and $step.hurried.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
          # Only a long budget can be told from the deadline.
          a caller's shorter deadline cuts the wait:
            when: $budget_ms >= 800
            that: $step.hurried.elapsed_ms < $budget_ms - 50
  - poll: { call: mhs.safety.status, to: $target }
    until: $status.estop.confirmed ?? false
    within_ms: 10000
    as: status

assertions:
  once the driver has answered, the latch is confirmed: $status.estop.engaged and ($status.estop.confirmed ?? false)

detail: the stop was answered in {{ $round($step.stop.elapsed_ms) }} ms, of a budget of {{ $budget_ms }}

catches:
  the answer waits for the driver:
    subject: conveyor
    really: { safety.estop.latency_ms: 1200 }
    fails: it answers within its budget, give or take a second
  a stop that has not returned counts as done:
    subject: conveyor
    fails: the stop has failed, for its timeout
    rules:
      - { on: mhs.safety.estop, response: { result.status: completed, result.error: null } }
  the caller's deadline is ignored:
    subject: { reference: conveyor, manifest: { safety.estop.latency_ms: 800 } }
    fails: a caller's shorter deadline cuts the wait
    rules:
      - { when: $request.params.deadline_ms = 20, request: { params.deadline_ms: 10000 } }
  the deadline ends a stop as it ends any other request:
    subject: conveyor
    fails: a stop that outlasts the caller's deadline has failed, and is no timeout of the request
    rules:
      - { when: $request.params.deadline_ms = 20, response: { result.status: unknown, result.error.mhs_code: MHS.OUTCOME.TIMEOUT } }
  the safe-state actions come before the native stop:
    subject: conveyor
    fails: the native stop is called first
    rules:
      - when: $request.method = 'mhs.safety.estop' and $request.params.deadline_ms = 10000
        send:
          - method: mhs.command
            params: { session_id: $request.params.session_id, capability_id: cap.motion.stop.v1, input: {}, command_id: $ulid(), deadline_ms: 5000 }
  the answer is on time, and the safe-state actions are not:
    subject: conveyor
    really: { safety.estop.latency_ms: 1200 }
    fails: the first starts within the budget, give or take a second
    rules:
      - { when: $request.method = 'mhs.safety.estop' and $request.params.deadline_ms = 10000, request: { params.deadline_ms: 50 } }
  the safe-state actions are left out:
    subject: conveyor
    really: { safety.safe_state.achieved_by: [] }
    fails: every safe-state action is called meanwhile
  a reset is granted while the stop hangs:
    subject: conveyor
    fails: the reset is refused, for the right reason
    rules:
      - { on: mhs.safety.reset, response: { result.status: completed, result.error: null } }
  the latch waits for the driver:
    subject: conveyor
    fails: the latch is set before the native stop is called
    rules:
      - on: mhs.safety.status
        when: $response.result.estop.confirmed = false
        response: { result.estop.engaged: false }
  the refused reset releases the latch:
    subject: conveyor
    fails: the latch is kept, and the driver not reset
    rules:
      - on: mhs.safety.status
        when: $response.result.estop.confirmed = false and $history[-1].request.method = 'mhs.safety.reset'
        response: { result.estop.engaged: false }
  the driver's late answer releases the latch:
    subject: conveyor
    fails: once the driver has answered, the latch is confirmed
    rules:
      - on: mhs.safety.status
        when: $history[-1].request.method in ['mhs.safety.status', 'mhs.safety.estop'] and $response.result.estop.confirmed
          and 'rejected' in $list($history[request.method = 'mhs.safety.reset'].response.result.status)
        response: { result.estop.engaged: false }
