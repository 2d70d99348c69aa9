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
  # The id is looked up before the input is validated (CORE-060), so the input need not suit the other binding.
  - let: { rivals: "$list($bindings[device_id = $probe.device_id and runnable and actuates and $not(hardware or stop or safe_state or hook)])" }
  - for_each: >-
      $append(
        $list($rivals[capability_id != $probe.capability_id][0]),
        $list($rivals[capability_id = $probe.capability_id and resource != $probe.resource][0])
      )
    may_be_empty: true
    each: rival
    label: "{{ $rival.capability_id }} on {{ $rival.resource }}"
    steps:
      - command: { to: $rival, input: "$done[-1].input", command_id: "$done[-1].command_id", expected_revision: $outdated.expected_revision }
        refusable: true
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: reused
        assert:
          the same id and input for another binding is a reuse: >-
            $step.reused.mhs_code in ['MHS.CONFLICT.COMMAND_ID_REUSE', 'MHS.SESSION.CAPABILITY_NOT_GRANTED']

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
  the store compares the input alone:
    subject: conveyor
    fails: the same id and input for another binding is a reuse
    rules:
      - on: mhs.command
        when: $exists($request.params.expected_revision)
        request:
          params.capability_id: $history[request.method = 'mhs.command'][0].request.params.capability_id
          params.resource: $history[request.method = 'mhs.command'][0].request.params.resource
