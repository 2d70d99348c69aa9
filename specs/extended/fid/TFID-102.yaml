# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TFID-102
name: on every simulated device, a restore undoes a change, which an exact one then repeats
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-016]
required: false

steps:
  - { use: restorable_actions, with: { kinds: [exact, seeded] }, as: actions }
  - for_each: $actions
    each: action
    label: "{{ $action.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $action } }
      # From one input to the other, so that the state moves even if only the last input decides it.
      - { use: completed, with: { command: { to: $action, input: $action.input } } }
      - { call: mhs.snapshot, to: $action, as: snapshot }
      - { use: device_state, with: { of: $action }, as: before }
      - { use: completed, with: { command: { to: $action, input: $action.alternate ?? $action.input } } }
      - { use: device_state, with: { of: $action }, as: moved }
      - if: $moved.device_hash = $before.device_hash
        then:
          - note: "{{ $action.capability_id }} changed nothing that a restore could undo"
        else:
          - { use: restored_to, with: { of: $action, snapshot: $snapshot } }
          - use: device_state
            with: { of: $action }
            as: after
            assert:
              reads show the state of the snapshot again: $after.device_hash = $before.device_hash
          - if: $action.device.fidelity.determinism.kind = 'exact'
            then:
              - { use: completed, with: { command: { to: $action, input: $action.alternate ?? $action.input } } }
              - use: device_state
                with: { of: $action }
                as: again
                assert:
                  the same command leads to the same state again: $again.device_hash = $moved.device_hash
    gives: $moved.device_hash != $before.device_hash
    as: changed
  - needs:
      a command that changes the state:
        that: $any($changed)
        remedy: give the probe a valid input and an alternate that lead to different states, in --fixtures

detail: "{{ $count($changed[$]) }} device(s) were changed and restored"

catches:
  the restore of the last device does nothing:
    subject: lab
    fails: reads show the state of the snapshot again
    rules:
      - on: mhs.restore
        when: $endsWith($request.params.device_id, 'sample-mover')
        reply: { jsonrpc: "2.0", id: $request.id, result: { status: completed } }
  the restore is refused:
    subject: arm
    fails: the restore completes
    rules:
      - on: mhs.restore
        request: { params.snapshot.instance_id: $ulid() }
  the restore misses something that reads do not show:
    subject: conveyor
    fails: the same command leads to the same state again
    rules:
      - on: mhs.command
        when: $exists($history[request.method = 'mhs.restore'])
        request: { params.input.ticks: $request.params.input.ticks + 1 }
