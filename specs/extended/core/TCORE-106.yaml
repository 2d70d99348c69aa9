# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-106
name: on a device with a re-enable, a stop waits for a command in flight, and runs again after it
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-086, CORE-077]
required: false

steps:
  - { use: stoppable_action, with: { reenables: [true] }, as: target }
  - let: { since: $count($run.bridge_calls) }
  - inject: { fault: deaf_delay, to: $target, ms: 30000 }
    steps:
      - { start: { command: { to: $target, input: $target.input } }, as: held }
      - { use: driver_calls, with: { of: $target, since: $since, awaited: deaf_delay }, as: calls }
      - needs:
          a command that reaches the driver: { some: "$calls[$exists(faulted)]" }
      - estop: $target
        as: stop
        assert:
          the stop is not confirmed while the command could undo it: >-
            $stop.status = 'failed' and $step.stop.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
            and ($stop.error.details.reason ?? null) = 'command_in_flight'
          it has run at once all the same:
            some: $step.stop.bridge_calls[effectful and device_id = $target.device_id]
      - call: mhs.safety.status
        to: $target
        as: meanwhile
        assert:
          nor does the status confirm it: $not($meanwhile.estop.confirmed ?? false)
      - let: { before_lift: $count($run.bridge_calls) }
  - { await: $held, as: answer }
  - poll: { call: mhs.safety.status, to: $target }
    until: $status.estop.confirmed ?? false
    within_ms: 10000
    as: status
  - let: { later: "$list($filter($run.bridge_calls, function($one, $index) { $index >= $before_lift }))" }
    assert:
      the stop named the command:
        some: $list($leaves($stop.error.details.awaiting_operations ?? []).value)[$ = ($answer.operation_id ?? $)]
      it runs again once the command has ended, and is then confirmed: >-
        $exists($later[effectful and device_id = $target.device_id]) and ($status.estop.confirmed ?? false)
  - { use: recovered, with: { of: $target } }
  - { use: latching_simulators, as: simulators }
  - { use: plain_bindings, as: plain }
  # The stop waits for no read, and for nothing on a device without a re-enable.
  - for_each: >-
      $append(
        $list($bindings[device_id = $target.device_id and catalogued and verb = 'read' and runnable and $not(gated)][0]),
        $list($plain[device_id in $list($simulators.device_id) and $not($exists(device.safety.estop.reenable))][0])
      )
    may_be_empty: true
    each: other
    label: "{{ $other.capability_id }}"
    steps:
      - let: { from: $count($run.bridge_calls) }
      - inject: { fault: deaf_delay, to: $other, ms: 30000 }
        steps:
          - { start: { command: { to: $other, input: $other.input } }, as: pending }
          - { use: driver_calls, with: { of: $other, since: $from, awaited: deaf_delay } }
          - estop: $other
            as: prompt
            assert:
              no other command holds up a stop: ($prompt.error.details.reason ?? null) != 'command_in_flight'
      - { await: $pending, as: late }
      - { use: ended, with: { of: $other, operation_id: $late.operation_id }, when: "$late.status in ['accepted', 'running', 'unknown']" }
      - { use: recovered, with: { of: $other } }

detail: the stop ran before and after {{ $target.capability_id }}

catches:
  the stop ignores what is in flight:
    subject: bench
    really: { safety.estop.reenable: null }
    fails: the stop is not confirmed while the command could undo it
  the status takes the first run for the confirmation:
    subject: bench
    fails: nor does the status confirm it
    rules:
      - { when: $response.result.estop.engaged, response: { result.estop.confirmed: true } }
  the stop does not say what it waits for:
    subject: bench
    fails: the stop named the command
    rules:
      - { on: mhs.safety.estop, response: { result.error.details.awaiting_operations: [] } }
  the stop is confirmed without a second run:
    subject: bench
    really: { safety.estop.reenable: null }
    fails: it runs again once the command has ended, and is then confirmed
    rules:
      - on: mhs.safety.estop
        response: { result.status: failed, result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: command_in_flight } } }
      - on: mhs.safety.status
        when: $history[-1].request.method = 'mhs.safety.estop'
        response: { result.estop.confirmed: false }
  the stop waits for the command before it does anything:
    subject: bench
    fails: it has run at once all the same
    rules:
      - on: mhs.safety.estop
        request: { method: mhs.safety.status }
        response: { result: { status: failed, error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: command_in_flight } } } }
  the stop waits for any command, on any device:
    subject: bench
    fails: no other command holds up a stop
    rules:
      - on: mhs.safety.estop
        when: $response.result.status = 'completed'
        response: { result.status: failed, result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: command_in_flight } } }
