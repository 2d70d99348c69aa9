# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-036
name: a receipt's input_digest covers the capability, the resource and the input, and nothing else
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-036, CORE-090]
required: false

steps:
  - use: usable_probe
  - for_each: [$probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - use: completed
        with: { command: { to: $probe, input: $input } }
        as: receipt
        assert:
          the digest recomputes: $receipt.input_digest = $inputDigest($probe, $input)
    gives: { input: $input, command_id: $receipt.command_id }
    as: done
  - { open_session: $probe, as: session }
  - command: { to: $probe, input: "$done[-1].input", command_id: "$done[-1].command_id", session_id: $session.session_id, deadline_ms: 4321 }
    as: again
    assert:
      another session and deadline make no other command of it: $again.replayed ?? false
  - { use: stale, with: { command: { to: $probe, input: $probe.input } }, as: outdated }
  - command: $outdated
    refusable: true
    as: refusal
    assert:
      the digest of a refused command recomputes: $refusal.input_digest = $inputDigest($probe, $probe.input)

detail: "three digests of {{ $probe.capability_id }} recomputed"

catches:
  the digest covers the input alone:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        response: { result.input_digest: $digest($request.params.input) }
  the digest covers the command_id, the session and the deadline as well:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        response: { result.input_digest: $digest($request.params) }
  another input is run and digested than was sent:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        request: { params.input.ticks: 777 }
  the store compares a digest that covers the deadline:
    subject: conveyor
    fails: another session and deadline make no other command of it
    rules:
      - { when: $request.params.deadline_ms = 4321, request: { params.input.ticks: 777 } }
  a refusal has a placeholder for a digest:
    subject: conveyor
    fails: the digest of a refused command recomputes
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.input_digest: "$digest({})" }
