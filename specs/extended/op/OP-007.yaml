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
          - { command: { to: $probe, input: $probe.input }, may_fail_with: [MHS.*] }
      - use: device_state
        with: { of: $probe }
        as: after
        assert:
          a command that fails before its effect leaves the revision:
            when: $after.resource_hashes = $before.resource_hashes
            that: $after.revision = $before.revision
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
      - read: $stop
        as: standing
        assert:
          a stop advances it by one whether or not anything moved:
            when: $step.stopped.outcome = 'completed'
            that: $standing.revision = $moving.revision + 1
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
  a simulator in real time advances it for every command:
    subject: { reference: bench, device: 0, manifest: { fidelity.realtime_factor: 1 } }
    fails: nor has it advanced where no change is read
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, cap.actuation.gpio.v1] }
    rules:
      - { on: mhs.command, response: { result.state_hash_after: null } }
