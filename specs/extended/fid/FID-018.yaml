# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-018
name: a second session is led through the same states as the first
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-018]
required: false

steps:
  - { use: restorable_actions, with: { kinds: [exact, seeded] }, as: actions }
  - for_each: $actions
    each: action
    label: "{{ $action.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $action } }
      - { call: mhs.snapshot, to: $action, as: start }
      - for_each: [first, second]
        each: turn
        steps:
          - { open_session: $action, may_fail_with: [MHS.LIMIT.*], as: session }
          - needs:
              room for a further session: $step.session.outcome != 'error'
          - use: hashes_from
            with: { start: $start, action: $action, session_id: $session.session_id, pause_ms: 0 }
            as: hashes
          - { call: mhs.session.close, params: { session_id: $session.session_id } }
        gives: { hashes: $hashes }
        as: runs
      - assert:
          both sessions are led through the same state hashes: $runs[1] = $runs[0]
    gives: $exists($runs[0].hashes[$ != $start.state_hash])
    as: changed
  - needs:
      a command that changes the state:
        that: $any($changed)
        remedy: give the probe a valid input and an alternate that lead to different states, in --fixtures

detail: "{{ $count($actions) }} device(s) gave the same state hashes in two sessions"

catches:
  the session is mixed into the seed:
    subject: { reference: arm, noise: true }
    fails: both sessions are led through the same state hashes
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: "$request.params.input.seed + $count($history[request.method = 'mhs.session.open'])" }
  the session is mixed into a seed that only the reset takes:
    subject: { reference: bench, device: 0, manifest: { fidelity.determinism: { kind: seeded, seed_control: parameter } } }
    fails: both sessions are led through the same state hashes
    rules:
      - when: $exists($request.params.input.seed)
        request: { params.input.seed: "$request.params.input.seed + $count($history[request.method = 'mhs.session.open'])" }
  the world steps differently after a reconnect:
    subject: conveyor
    fails: both sessions are led through the same state hashes
    rules:
      - on: mhs.command
        when: $exists($history[request.method = 'mhs.session.close'])
        request: { params.input.ticks: $request.params.input.ticks + 1 }
