# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-006
name: a command_id is remembered after its session has closed, and only for its own device
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-006, OP-001, OP-004, CORE-090, CORE-091, OP-005, OP-003, OP-008]
required: false

steps:
  - { use: device_probes, as: targets }
  - { open_session: $probe, may_fail_with: [MHS.LIMIT.*], as: session }
  - needs:
      room for a further session: $step.session.outcome != 'error'
  - let: { command: { to: $probe, input: $probe.input, session_id: $session.session_id, command_id: $ulid() } }
  # An attempt with a stale revision must leave the id free.
  - { use: stale, with: { command: $command }, as: outdated }
  - { command: $outdated, refusable: true }
  - { use: completed, with: { command: $command }, as: first }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - read: $probe
    as: closed
    assert:
      closing a session whose command has ended keeps the revision:
        when: $run.disturbance = null and $exists($first.state_revision_after)
        that: $closed.revision = $first.state_revision_after
  # Setting the same value twice changes nothing, so a second run would not show.
  - when: $exists($probe.alternate)
    use: completed
    with: { command: { to: $probe, input: $probe.alternate } }
  # The id is looked up before the input is validated (CORE-060), so any other input will do.
  - command: { to: $probe, input: "$probe.alternate ?? $set($probe.input, 'x-mhs-conformance-alternate', 1)", command_id: $first.command_id }
    refusable: true
    as: reuse
    assert:
      the id is not free for another input: $reuse.status = 'rejected' and $step.reuse.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  - let:
      rivals: >-
        $list($bindings[device_id = $probe.device_id and runnable and $not(hardware or stop or safe_state or hook)])
      same_class?: $rivals[capability_id = $probe.capability_id and resource != $probe.resource][0]
      other_class?: "$rivals[capability_id != $probe.capability_id]^(resource = $probe.resource ? 0 : 1)[0]"
  - for_each: $append($list($same_class ?? []), $list($other_class ?? []))
    may_be_empty: true
    each: rival
    label: "{{ $rival.capability_id }} on {{ $rival.resource }}"
    steps:
      - command: { to: $rival, input: $probe.input, command_id: $first.command_id, expected_revision: $outdated.expected_revision }
        refusable: true
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: misuse
        assert:
          nor for the same input to another binding:
            when: $step.misuse.outcome != 'error'
            that: $misuse.status = 'rejected' and $step.misuse.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  - { read: $probe, as: between }
  - { command: { to: $probe, input: $probe.input, command_id: $first.command_id }, as: second }
  - read: $probe
    as: after
    assert:
      another session gets the retained receipt: ($second.replayed ?? false) and $second.receipt_id = $first.receipt_id
      the device does not move again: $after.revision = $between.revision
      the driver is not called:
        when: $exists($step.second.bridge_calls)
        none: $step.second.bridge_calls
  - { call: mhs.evidence.export, may_fail_with: [MHS.AUTH.*, MHS.SESSION.*, MHS.EVIDENCE.EXPORT_TOO_LARGE], as: bundle }
  - when: $exists($bundle.receipts)
    assert:
      the log has no second final receipt of it:
        none: >-
          $bundle.receipts[
            command_id = $first.command_id and status in ['completed', 'failed', 'cancelled'] and receipt_id != $first.receipt_id
          ].receipt_id
  - when: $count($targets) > 1
    use: completed
    with: { command: { to: "$targets[1]", input: "$targets[1].input", command_id: $first.command_id } }
    as: elsewhere
    assert:
      on another device the id is a new one: $not($elsewhere.replayed ?? false) and $elsewhere.receipt_id != $first.receipt_id
  - if: $run.in_process and $probe.stands_still and $not($probe.device_id in $run.uninstrumented)
    then:
      - inject: { fault: raise, to: $probe, may_not_fire: true }
        steps:
          - { use: first_outcome, with: { command: { to: $probe, input: $probe.input } }, as: failure }
      - when: $failure.status = 'failed'
        command: { to: $probe, input: $probe.input, command_id: $failure.command_id }
        as: retry
        assert:
          a failure is retained like a success: ($retry.replayed ?? false) and $retry.receipt_id = $failure.receipt_id

detail: the command was replayed after its session had closed

catches:
  closing a session that has commanded the device stops it:
    subject: conveyor
    fails: closing a session whose command has ended keeps the revision
    rules:
      - on: mhs.session.close
        send:
          - method: mhs.command
            params: { session_id: $request.params.session_id, capability_id: cap.motion.stop.v1, input: {}, command_id: $ulid(), deadline_ms: 1000 }
  each binding has a store of its own:
    subject: conveyor
    fails: nor for the same input to another binding
    rules:
      - on: mhs.command
        when: $request.params.capability_id != 'cap.world.step.v1'
        request: { params.command_id: $ulid() }
  only a success is retained:
    subject: conveyor
    fails: a failure is retained like a success
    rules:
      - on: mhs.command
        when: $exists($history[(response.result.error.mhs_code ?? null) = 'MHS.ADAPTER.SHIM_FAILED'])
        request: { params.command_id: $ulid() }
  each session has a store of its own:
    subject: conveyor
    fails: the id is not free for another input
    rules:
      - on: mhs.command
        when: $value('mhs.session.close' in $history.request.method)
        request: { params.command_id: $ulid() }
  a refused reuse takes the place of the retained receipt:
    subject: conveyor
    fails: another session gets the retained receipt
    rules:
      - on: mhs.command
        when: $exists($history[(response.result.error.mhs_code ?? null) = 'MHS.CONFLICT.COMMAND_ID_REUSE']) and $not($exists($request.params.expected_revision))
        request: { params.command_id: $ulid() }
  the repeat is logged as a second execution:
    subject: conveyor
    fails: the log has no second final receipt of it
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$append($response.result.receipts, [$set($response.result.receipts[status = 'completed'][0], 'receipt_id', $ulid())])" }
  a setting is applied again behind the retained receipt:
    subject: bench
    fails: the device does not move again
    rules:
      - when: $response.result.replayed = true
        then_send: [{ method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }]
  all devices share one store:
    subject: lab
    fails: on another device the id is a new one
    rules:
      - on: mhs.command
        when: $not($endsWith($request.params.device_id, 'liquid-handler'))
        request:
          params: "$history[request.method = 'mhs.command'][-1].request.params"
  a stale attempt is kept as the command's outcome:
    subject: conveyor
    fails: the command completes
    rules:
      - { on: mhs.command, request: { params.expected_revision: 1000 } }
