# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-009
name: what one session does to a simulator is hidden from another, unless state is declared shared
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [SESS-009]
required: false

steps:
  - use: usable_probe
  - needs:
      a simulated probe: $probe.mode = 'simulated'
  - let:
      # One that is declared shared could not fail, so beside the probe's it is left alone.
      others: >-
        $list($bindings[eligible and runnable and mode = 'simulated' and device_id != $probe.device_id
          and (device.`x-mhs-shared-state` ?? false) != true])
  - for_each: $append([$probe], $list($distinct($list($others.device_id)).($id := $; $others[device_id = $id][0])))
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - { use: state_at_rest, with: { of: $target } }
      - { open_session: $target, as: actor }
      - { open_session: $target, as: onlooker }
      - let:
          own_view: { to: $target, session_id: $actor.session_id }
          other_view: { to: $target, session_id: $onlooker.session_id }
      # The first input may be where the device is already.
      - for_each: [$target.input, $target.alternate ?? $target.input]
        each: input
        steps:
          - { read: $own_view, as: own_before }
          - { read: $other_view, as: other_before }
          - { command: { to: $target, input: $input, session_id: $actor.session_id }, as: receipt }
          - when: $receipt.status in ['accepted', 'running']
            use: ended
            with: { of: $target, operation_id: $receipt.operation_id }
          - { read: $own_view, as: own_after }
          - { read: $other_view, as: other_after }
        gives:
          changed: $own_after.state_hash != $own_before.state_hash
          stirred: $other_after.state_hash != $other_before.state_hash
          seen: $other_after.state_hash != $other_before.state_hash and $other_after.state_hash = $own_after.state_hash
        as: trials
      - needs:
          a command that changes the state:
            some: $trials[changed]
            remedy: give {{ $target.capability_id }} two inputs in --fixtures that lead to different states
      # A world of its own may move by itself, but does not follow every change.
      - let:
          shared: $all($list($trials[changed].seen))
          stirred: $all($list($trials[changed].stirred))
          declared: $value(($target.device.`x-mhs-shared-state` ?? false) = true)
        assert:
          the other session sees no change, or the manifest says that state is shared: $not($shared) or $declared
      # A shared world that the command set moving never reads the same twice, so it must not pass as isolated.
      - when: $stirred and $not($declared)
        untested: whether sessions are isolated, as the other's state changed with every command, but not to the same
        remedy: give {{ $target.capability_id }} inputs in --fixtures after which the state holds still
    gives: $stirred
    as: sharing

detail: "{{ $any($sharing) ? 'state is shared, as declared' : 'the sessions are isolated' }}"

catches:
  sessions share one world, and the manifest does not say so:
    subject: conveyor
    fails: the other session sees no change, or the manifest says that state is shared
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0]['x-mhs-shared-state']": null }
  only the first simulator says so:
    subject: lab
    fails: the other session sees no change, or the manifest says that state is shared
    rules:
      - on: mhs.devices.list
        response: { "result.devices[1]['x-mhs-shared-state']": null }
