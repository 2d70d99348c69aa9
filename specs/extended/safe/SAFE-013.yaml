# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-013
name: an interlock that opens while an operation runs stops it, in the safe state
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-013, CORE-073]
required: false

steps:
  - { use: guarded_slow_command, as: case }
  - let:
      target: $case.command.to
      # TSAFE-116 opens the first, where it can run.
      interlock: "$run.in_process ? $case.gating[-1] : $case.interlock"
      output?: >-
        $bindings[
          device_id = $target.device_id and resource != $target.resource and mode = 'simulated' and gated and actuates
          and runnable and $not(long_running or stop or safe_state or reenable or hook)
        ][0]
  # A device at rest is safe as soon as the command is cancelled, so another output is switched on first.
  - if: $exists($output)
    then:
      - { permit: { to: $output, input: $output.input }, may_fail_with: [MHS.*], as: permit }
      - when: $exists($permit.permit_id)
        command: { to: $output, input: $output.input, permit_id: $permit.permit_id }
        as: switched
      - when: ($switched.status ?? null) in ['accepted', 'running']
        use: ended
        with: { of: $output, operation_id: $switched.operation_id }
  - { read: $target, as: before }
  - { use: under_way, with: { command: $case.command }, as: running }
  - inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { use: endpoint_time, as: opened_at }
      - { use: interrupted, with: { of: $target, operation_id: $running.operation_id, due: $opened_at }, as: final }
      - needs:
          a device that stops within five seconds: >-
            $final.status != 'running' or ($target.device.safety.estop.latency_ms ?? 1000) <= 4000
      - read: $target
        as: after
        assert:
          the operation is stopped, and has failed: $final.status = 'failed'
          if it has changed its resource, the receipt lists an effect:
            when: >-
              $target.stands_still and $after.state_hash != $before.state_hash
              and ($final.state_revision_after ?? 0) > $before.revision
            some: $final.effects ?? []
      - { use: left_safe, with: { of: $target, receipt: $final, test: SAFE-013 } }
  # TSAFE-116 fails an endpoint that waits for the command to end.
  - when: $exists($final.ended_at)
    needs:
      a stop within a second, which is not the command's own end: $toMillis($final.ended_at) <= $opened_at + 1000

detail: "{{ $target.capability_id }} was stopped when {{ $interlock.id }} opened"
mhs_code: $final.error.mhs_code

catches:
  only the first of the pump's interlocks is watched:
    subject: { reference: bench, device: 0 }
    fails: the operation is stopped, and has failed
    really: { "safety.interlocks[1].required_for": [cap.actuation.gpio.v1] }
  over the wire, the door is not watched while the pump runs:
    subject: { reference: bench, test_profile: true, transport: http }
    fails: the operation is stopped, and has failed
    rules:
      - when: $request.params.input.state = 'open'
        request:
          params.capability_id: x-cap.mhs-test.set_interlock.v1
          params.input: { id: drip_tray_seated, state: open }
  the pump stops, but the lamp is left burning:
    subject: bench
    fails: neither the status nor the driver denies the safe state
    rules:
      - when: $response.result.status = 'failed'
        then_send:
          - method: mhs.safety.permit
            params:
              session_id: $request.params.session_id
              device_id: $response.result.device_id
              capability_id: cap.device.configure.v1
              resource: lamp
              input_digest: >-
                $inputDigest({ 'capability_id': 'cap.device.configure.v1', 'resource': 'lamp' }, { 'intensity': 50 })
              approvals: [{ principal: nobody, method: auto }]
          - method: mhs.resource.write
            params:
              session_id: $request.params.session_id
              device_id: $response.result.device_id
              resource_id: lamp
              patch: { intensity: 50 }
              permit_id: $sent[0].result.permit_id
              command_id: $ulid()
              deadline_ms: 5000
  the receipt admits that the device is not safe:
    subject: { reference: bench, test_profile: true, transport: http }
    fails: the receipt does not deny it, unless it was reached afterwards
    rules:
      - { on: mhs.safety.status, response: { result.status.safe_state: null } }
      - on: mhs.operations.get
        when: $response.result.status = 'failed'
        response: { result.cancellation.safe_state_achieved: false }
  only its maximum duration stops the pump, a second later:
    subject: bench
    fails: it is not left to run until its maximum duration
    rules:
      - on: mhs.operations.get
        when: $response.result.status = 'failed'
        response:
          result.status: cancelled
          result.cancellation: { reason: max_duration_ms exceeded }
          result.ended_at: $fromMillis($toMillis($clock()) + 1000)
  what the pump did before the trip goes unrecorded:
    subject: bench
    fails: if it has changed its resource, the receipt lists an effect
    rules:
      - { when: $response.result.status = 'failed', response: { result.state_revision_after: 9, result.effects: [] } }
      - on: mhs.resource.read
        when: $value('failed') in $list($history.(response.result.status ?? null))
        response: { result.state_hash: "$digest('pumped')" }
  the pump is cancelled, and a valve stays open:
    subject: { reference: bench, fixtures: { safe_state: { inlet: { position: 0 } } } }
    fails: the state is the fixtures' safe_state
    idle_stop: true
    really: { safety.safe_state.achieved_by: [] }
