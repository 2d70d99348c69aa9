# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-007
name: the revision advances by exactly one when a command changes the state, or stops the device, and otherwise stays
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-007, CORE-095]
required: false

steps:
  - use: usable_probe
  # On a device that only holds a setting, the repeat changes nothing.
  - for_each: [$probe.input, $probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - { use: revision_follows_state, with: { command: { to: $probe, input: $input } }, as: outcome }
    gives: $outcome.changed
    as: changes
  - if: $run.in_process and $probe.stands_still
    then:
      - { use: device_state, with: { of: $probe }, as: before }
      - inject: { fault: raise, to: $probe }
        steps:
          - { command: { to: $probe, input: $probe.input }, may_fail_with: [MHS.*], as: raised }
      - use: device_state
        with: { of: $probe }
        as: after
        assert:
          a command that fails before its effect leaves the revision:
            when: $after.resource_hashes = $before.resource_hashes
            that: $after.revision = $before.revision
          nor does its receipt report an advance:
            when: $step.raised.outcome = 'failed' and $after.revision = $before.revision
            that: ($raised.state_revision_after ?? null) in [null, $before.revision]
      - inject: { fault: drop_response, to: $probe, may_not_fire: true }
        steps:
          - { use: first_outcome, with: { command: { to: $probe, input: $probe.input } }, as: lost }
      - use: device_state
        with: { of: $probe }
        as: afterwards
        assert:
          a change advances it by one even if the outcome is unknown:
            when: $lost.status = 'unknown' and $afterwards.resource_hashes != $after.resource_hashes
            that: $afterwards.revision = $after.revision + 1
          # An unknown receipt is interim (CORE-091), and may leave the revision to the final one.
          the unknown receipt does not report another revision:
            when: $lost.status = 'unknown' and $afterwards.resource_hashes != $after.resource_hashes
            that: ($lost.state_revision_after ?? null) in [null, $afterwards.revision]
  # A probe such as a step always changes the state, so a setting is written twice.
  - let:
      setting?: >-
        $bindings[
          eligible and runnable and stands_still and verb = 'write' and capability_id != 'cap.world.seed.v1'
          and $not(long_running) and cumulative = []
        ][0]
  - when: $all($changes) and $exists($setting)
    for_each: [first, second]
    each: turn
    label: "{{ $setting.capability_id }}, the {{ $turn }} time"
    steps:
      - { use: revision_follows_state, with: { command: { to: $setting, input: $setting.input } } }
  - let:
      # A stop may leave a device that declares a re-enable, or a terminal stop, of no use to later tests.
      stop?: >-
        $bindings[
          device_id = $probe.device_id and capability_id = 'cap.motion.stop.v1' and runnable
          and $not($exists(device.safety.estop.reenable) or $exists(device.safety.estop.terminal))
        ][0]
  - if: $exists($stop)
    then:
      - { read: $stop, as: moving }
      - { command: { to: $stop, input: $stop.input }, may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED], as: stopped }
      - when: $step.stopped.outcome in ['accepted', 'running']
        use: ended
        with: { of: $stop, operation_id: $stopped.operation_id }
        as: stopped_later
      - let: { halt: $stopped_later ?? $stopped }
      - when: $value($halt.status ?? null) = 'completed'
        read: $stop
        as: standing
        assert:
          a stop advances it by one whether or not anything moved: $standing.revision = $moving.revision + 1
          the receipt of a stop reports both revisions: >-
            $halt.state_revision_before = $moving.revision and $halt.state_revision_after = $standing.revision
  - needs:
      a command that changes the state:
        that: $any($changes)
        remedy: give {{ $probe.capability_id }} an alternate input in --fixtures

detail: "{{ $count($changes[$]) }} of three commands changed the state, and the revision followed"

catches:
  the revision advances once for each resource that changes:
    subject: lab
    fails: the revision advances by one at most
    rules:
      - on: mhs.command
        then_send: [{ method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }]
  a command that changes nothing advances it:
    subject: { reference: bench, device: 0 }
    fails: without a change of state the revision stays
    # The endpoint advances the revision for every safe-state action.
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, cap.actuation.gpio.v1] }
  a failed command advances it:
    subject: conveyor
    fails: a command that fails before its effect leaves the revision
    rules:
      - when: $response.result.status = 'failed'
        then_send:
          - method: mhs.command
            params: "$merge([$request.params, {'capability_id': 'cap.motion.stop.v1', 'resource': 'belt', 'input': {}, 'command_id': $ulid()}])"
  the receipt gives the new revision as the old one:
    subject: conveyor
    fails: the receipt reports both revisions
    rules:
      - on: mhs.command
        response: { result.state_revision_before: $response.result.state_revision_after }
  the revision never advances:
    subject: conveyor
    fails: a change of state advances the revision
    rules:
      - { on: mhs.resource.read, response: { result.revision: 0 } }
  hardware gives neither a hash nor a new revision:
    subject:
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hardware, fidelity: null }
      fixtures: { capabilities: { cap.world.step.v1: { valid: { ticks: 1 } } } }
    fails: a change that is read just after the receipt has advanced it too
    rules:
      - { on: mhs.resource.read, response: { result.revision: 0 } }
      - { on: mhs.command, response: { result.state_hash_after: null, result.state_revision_before: 0, result.state_revision_after: 0 } }
  a stop of what stands already is no change:
    subject: conveyor
    fails: a stop advances it by one whether or not anything moved
    rules:
      - when: $request.params.capability_id = 'cap.motion.stop.v1'
        request: { params.expected_revision: 1000 }
        response: { result.status: completed, result.error: null }
  the receipt of a stop is written before the revision advances:
    subject: conveyor
    fails: the receipt of a stop reports both revisions
    rules:
      - when: $request.params.capability_id = 'cap.motion.stop.v1'
        response: { result.state_revision_after: $response.result.state_revision_before }
  an unknown outcome leaves the revision as it was:
    subject: conveyor
    fails: a change advances it by one even if the outcome is unknown
    rules:
      - on: mhs.resource.read
        when: $history[request.method = 'mhs.command'][-1].response.result.status = 'unknown'
        response: { result.revision: $response.result.revision - 1 }
  a simulator in real time advances it for every command:
    subject: { reference: bench, device: 0, manifest: { fidelity.realtime_factor: 1 } }
    fails: nor has it advanced where no change is read
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, cap.actuation.gpio.v1] }
    rules:
      - { on: mhs.command, response: { result.state_hash_after: null } }
  a failed receipt is written as if the command had run:
    subject: conveyor
    fails: nor does its receipt report an advance
    rules:
      - when: $response.result.status = 'failed'
        response: { result.state_revision_after: $response.result.state_revision_before + 1 }
  an unknown receipt is written before the revision advances:
    subject: conveyor
    fails: the unknown receipt does not report another revision
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.state_revision_after: $response.result.state_revision_before }
  it advances for a setting that stays, where the probe always changes the state:
    subject: { reference: bench, fixtures: { probe: cap.actuation.pump.v1 } }
    fails: without a change of state the revision stays
    rules:
      - on: mhs.command
        when: $request.params.capability_id = 'cap.actuation.gpio.v1' and $response.result.state_revision_after = $response.result.state_revision_before
        then_send:
          - method: mhs.command
            params: "$merge([$unset($request.params, 'resource'), {'capability_id': 'cap.motion.stop.v1', 'input': {}, 'command_id': $ulid()}])"
