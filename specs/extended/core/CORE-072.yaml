# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-072
name: a command that waits behind another does not run after an e-stop
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-072, CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - { use: slow_commands, as: slow }
  - pick: >-
      $slow[
        to.device_id in $list($simulators.device_id) and $not(to.gated or to.hook)
        and (to.declared.constraints.concurrency ?? null) != 'exclusive'
      ]
    as: first
    needs: a slow command on a simulator, behind which another may wait
  - { use: plain_bindings, as: plain }
  - pick: >-
      $plain[
        device_id = $first.to.device_id and $exists(alternate) and cumulative = [] and $not(long_running or reenable)
        and (declared.constraints.concurrency ?? null) != 'exclusive'
      ]^((declared.constraints.concurrency ?? null) = 'serialized' ? 0 : 1)
    as: quick
    needs: a quick command with two inputs on the same device
  # After its other input, the one that is to wait would change the state.
  - { use: completed, with: { command: { to: $quick, input: $quick.alternate } }, as: trial }
  - let: { takes_ms: $toMillis($trial.ended_at ?? $clock()) - $toMillis($trial.accepted_at) }
  - { use: state_when_stopped, with: { of: $quick }, as: before }

  - { use: under_way, with: { command: $first }, as: running }
  - { start: { command: { to: $quick, input: $quick.input }, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT] }, as: waiting }
  - wait: 150
  - { use: endpoint_time, as: due }
  - let: { since: $count($run.bridge_calls) }
  - { estop: $quick, as: stop }
  - { await: $waiting, as: answer }
  - needs:
      a session that may run two operations:
        that: $step.answer.outcome != 'error'
        remedy: let a session run more operations at once for this run
  - { use: interrupted, with: { of: $first.to, operation_id: $running.operation_id, due: $due } }
  - when: $answer.status in ['accepted', 'running', 'unknown']
    use: ended
    with: { of: $quick, operation_id: $answer.operation_id }
    as: ending
  - let:
      final: $ending ?? $answer
      code: $final.error.mhs_code ?? null
      outlasted: "$exists($final.ended_at) ? $toMillis($final.ended_at) >= $toMillis($stop.accepted_at) : $step.answer.elapsed_ms > 150"
      late_calls: $list($filter($run.bridge_calls, function($one, $index) { $index >= $since }))
  - needs:
      # It may be refused for another reason: an interlock that is open during the slow one, say.
      a device that lets a second command wait: >-
        $code = 'MHS.SAFETY.ESTOP_ENGAGED' or $final.status = 'cancelled'
        or ($outlasted and $final.status != 'rejected' and $code != 'MHS.DEVICE.BUSY')
      a second command that would have ended by then, had it not waited: $code = 'MHS.SAFETY.ESTOP_ENGAGED' or $takes_ms < 50
  - assert:
      the waiting command is refused or cancelled: $final.status = 'cancelled' or $code = 'MHS.SAFETY.ESTOP_ENGAGED'
      it does not reach the driver after the stop:
        when: $run.in_process
        none: $late_calls[(capability_id ?? null) = $quick.capability_id]
  # On a resource that they share, the slow command may have left a trace of its own.
  - when: $first.to.resource != $quick.resource
    use: effect_absent
    with: { of: $quick, before: $before }
    as: seen
  - when: $final.status = 'cancelled' and $not($run.in_process or ($seen ?? false))
    untested: the state does not show whether the cancelled command ran
    remedy: run the driver in-process with --package or --factory

detail: "{{ $quick.capability_id }} waited behind {{ $first.to.capability_id }}, and ended as {{ $final.status }}"

catches:
  the queue is worked off after the stop:
    subject: &queueing
      reference: bench
      device: 0
      manifest:
        capabilities['cap.actuation.pump.v1'].constraints.concurrency: serialized
        capabilities['cap.actuation.pump.v1'].exclusive: null
        capabilities['cap.actuation.gpio.v1'].constraints: { concurrency: serialized }
        capabilities['cap.actuation.gpio.v1'].exclusive: null
    fails: the waiting command is refused or cancelled
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        response: { result.status: completed, result.error: null, result.ended_at: $clock() }
  the command is started after the stop, and called cancelled:
    subject: *queueing
    fails: it does not reach the driver after the stop
    rules: &started
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        response: { result.status: cancelled, result.error: null, result.ended_at: $clock() }
      - on: mhs.operations.get
        when: $response.result.status = 'cancelled'
        then_send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
          - method: mhs.command
            params: >-
              $set($history[(request.params.capability_id ?? null) = 'cap.actuation.gpio.v1'][-1].request.params, 'command_id', $ulid())
  so it is over the wire, where only the state tells:
    subject: { <<: *queueing, transport: http }
    fails: its effect is absent
    rules: *started
