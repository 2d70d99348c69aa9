# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-009
name: a device that claims to be exact does not depend on the clock or on chance
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-009]
required: false

steps:
  - pick_all: $devices[mode in ['simulated', 'hybrid'] and (fidelity.determinism.kind ?? null) = 'exact']
    as: exact
    needs: a device that declares exact determinism
  - assert:
      none runs by itself at the pace of the wall clock:
        none: $exact[(fidelity.clock ?? null) = 'free_running' and fidelity.realtime_factor > 0].device_id
      none is seen to change with nothing sent:
        none: $exact[mode = 'simulated' and (fidelity.clock ?? null) != 'external' and device_id in $list($run.moving.device_id)].device_id
      # The factor may also be only how fast it steps.
      one with a real-time factor says that it has no clock of its own:
        none: $exact[$not($exists(fidelity.clock)) and (fidelity.realtime_factor ?? 0) > 0].device_id
        else: warn
  - { use: restorable_actions, with: { kinds: [exact] }, as: actions }
  - for_each: $actions
    each: action
    label: "{{ $action.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $action } }
      - { call: mhs.snapshot, to: $action, as: start }
      - let: { session_id: $step.start.params.session_id }
      - { use: hashes_from, with: { start: $start, action: $action, session_id: $session_id, pause_ms: 0 }, as: brisk }
      - use: hashes_from
        with: { start: $start, action: $action, session_id: $session_id, pause_ms: 25 }
        as: slow
        assert:
          the same commands give the same state hashes at any pace: $slow = $brisk
    gives: $exists($brisk[$ != $start.state_hash])
    as: changed
  # Chance most often gets in through a reset that is given no seed.
  - for_each: >-
      $bindings[
        device_id in $list($actions.device_id) and capability_id = 'cap.world.reset.v1' and runnable and $not(gated)
        and $not('seed' in (merged_schema.required ?? [])) and (device.fidelity.determinism.seed_control ?? null) != 'reset_required'
      ]
    may_be_empty: true
    each: resetter
    label: "{{ $resetter.device_id }}"
    steps:
      - { call: mhs.snapshot, to: $resetter, as: origin }
      - for_each: [1, 2]
        each: attempt
        steps:
          - { use: restored_to, with: { of: $resetter, snapshot: $origin } }
          - { use: seeded_with, with: { seeder: $resetter, seed: null } }
          - { call: mhs.snapshot, to: $resetter, as: reached }
        gives: $reached.state_hash
        as: hashes
      - assert:
          from one state, a reset without a seed always gives the same: $hashes[0] = $hashes[1]
  - needs:
      a command that changes the state:
        that: $any($changed)
        remedy: give the probe a valid input and an alternate that lead to different states, in --fixtures

detail: "{{ $count($actions) }} device(s) gave the same state hashes with and without pauses"

catches:
  a real-time simulator calls itself exact:
    subject: conveyor
    fails: none runs by itself at the pace of the wall clock
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.clock": free_running, "result.devices[0].fidelity.realtime_factor": 1 }
  the world moves on with the wall clock:
    subject: conveyor
    fails: the same commands give the same state hashes at any pace
    rules:
      - on: mhs.command
        request:
          params.input.ticks: $floor($toMillis($clock()) - $toMillis($history[request.method = 'mhs.restore'][-1].response.result.accepted_at)) + 1
  a hidden source of noise is never restored:
    subject: arm
    fails: the same commands give the same state hashes at any pace
    rules:
      - on: mhs.command
        request: { "params.input.joint_positions[0]": $count($history) / 1000 }
  a paced simulator does not say who advances its time:
    subject: conveyor
    fails: one with a real-time factor says that it has no clock of its own
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.clock": null, "result.devices[0].fidelity.realtime_factor": 1 }
  its state holds the time of day:
    subject: { reference: conveyor, manifest: { fidelity.realtime_factor: 1, fidelity.clock: lockstep } }
    fails: none is seen to change with nothing sent
    rules:
      - { on: mhs.resource.read, response: { result.state.now: $clock(), result.state_hash: $digest($request.id) } }
  a reset without a seed draws one by chance:
    subject: { reference: bench, device: 0, manifest: { fidelity.determinism: { kind: exact } } }
    fails: from one state, a reset without a seed always gives the same
    rules:
      - when: ($request.params.capability_id ?? null) = 'cap.world.reset.v1'
        request: { params.input.seed: $count($history) }
