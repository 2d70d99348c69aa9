# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-031
name: a session's list holds its own operations, and none of another principal's
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-031]
required: false

steps:
  - use: usable_probe
  - open_session: { to: $probe, principal: { id: mhs-conformance-other, kind: human } }
    as_agent: true
    may_fail_with: [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.LIMIT.CONNECTION_LIMIT]
    as: other
  - needs:
      an endpoint that admits a second principal: $step.other.outcome != 'error'
  - use: completed
    with: { command: { to: $probe, input: $probe.input } }
    as: receipt
  - let: { finished: $receipt.operation_id ?? null }
  - call: mhs.operations.list
    to: $probe
    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
    as: ours
  - needs:
      mhs.operations.list: $step.ours.outcome = 'result'
      a receipt with an operation_id, or a harness to keep a command running: $finished != null or $run.in_process
  - if: $finished != null
    then:
      - { call: mhs.operations.list, to: $probe, omit: [device_id], as: unfiltered }
      - { call: mhs.operations.list, to: $probe, params: { state: completed }, as: by_state }
      - assert:
          the session's own operation is listed: { some: "$ours.operations[operation_id = $finished]" }
          it is listed when no device is named: { some: "$unfiltered.operations[operation_id = $finished]" }
          it is listed under its state: { some: "$by_state.operations[operation_id = $finished]" }
  # Only a receipt shows whom the endpoint takes a session for: a token or a pipe may overrule the claim.
  - command: { to: $probe, capability_id: cap.x.mhs-conformance.absent.v1, session_id: $other.session_id }
    as: stranger
  - needs:
      two principals:
        that: >-
          $exists($stranger.principal) and $exists($receipt.principal)
          ? $stranger.principal.id != $receipt.principal.id
          : $not($run.authenticated or $run.transport = 'stdio')
        remedy: pass another principal's token with --agent-token-file, or test an endpoint that takes the principal from mhs.session.open
  - when: $finished != null
    call: mhs.operations.get
    params: { session_id: $other.session_id, operation_id: $finished }
    may_fail_with: [MHS.*]
    as: fetched
  # Only strict mode has to hide them (CORE-160). It shows by hiding one from a get, or taking a self-declared human for an agent.
  - let:
      strict: >-
        $value(($step.fetched.mhs_code ?? null) = 'MHS.OPERATION.UNKNOWN'
        or (($stranger.principal.kind ?? null) = 'agent' and $not($stranger.principal.`x-meta`.authenticated ?? false)))
  - for_each: [{}, { device_id: $probe.device_id }, { state: completed }]
    each: selection
    label: "{{ $json($selection) }}"
    steps:
      - call: mhs.operations.list
        params: $set($selection, 'session_id', $other.session_id)
        as: theirs
      - when: $finished != null
        assert:
          another principal is not shown it:
            when: $strict
            none: $theirs.operations[operation_id = $finished]
          nor is it in compatibility mode:
            when: $not($strict)
            none: $theirs.operations[operation_id = $finished]
            else: warn
  - if: $run.in_process
    then:
      - inject: { fault: delay, to: $probe, ms: 3000 }
        steps:
          - use: under_way
            with: { command: { to: $probe, input: $probe.input } }
            as: running
          - { call: mhs.operations.list, to: $probe, as: ours_now }
          - { call: mhs.operations.list, params: { session_id: $other.session_id }, as: theirs_now }
      - use: ended
        with: { of: $probe, operation_id: $running.operation_id }
        assert:
          a running operation is listed for its session:
            some: $ours_now.operations[operation_id = $running.operation_id]
          so is the earlier one still:
            when: $finished != null
            some: $ours_now.operations[operation_id = $finished]
          the running one is not listed for another principal:
            when: $strict
            none: $theirs_now.operations[operation_id = $running.operation_id]
          nor for one in compatibility mode:
            when: $not($strict)
            none: $theirs_now.operations[operation_id = $running.operation_id]
            else: warn

detail: the operation was listed for its own session, and hidden from another principal

catches:
  finished operations are left out:
    subject: conveyor
    fails: the session's own operation is listed
    rules:
      - on: mhs.operations.list
        request: { params.state: running }
  a list without a device is empty:
    subject: conveyor
    fails: it is listed when no device is named
    rules:
      - { on: mhs.operations.list, when: $not($exists($request.params.device_id)), response: { result.operations: [] } }
  the state is matched against what an operation began as:
    subject: conveyor
    fails: it is listed under its state
    rules:
      - { on: mhs.operations.list, when: $exists($request.params.state), response: { result.operations: [] } }
  a list for a device shows everybody's operations:
    subject: conveyor
    fails: another principal is not shown it
    rules:
      - on: mhs.operations.list
        when: $exists($request.params.device_id)
        request: { params.session_id: "$history[request.method = 'mhs.command'][0].request.params.session_id" }
  running operations are shown to everybody:
    subject: conveyor
    fails: the running one is not listed for another principal
    rules:
      - on: mhs.operations.list
        when: $exists($history[(request.params.deadline_ms ?? 0) = 100])
        request: { params.session_id: "$history[request.method = 'mhs.command'][0].request.params.session_id" }
  an operation is listed only once it has ended:
    subject: conveyor
    fails: a running operation is listed for its session
    rules:
      - { on: mhs.operations.list, request: { params.state: completed } }
  the list is always empty, and a completed receipt names no operation:
    subject: conveyor
    fails: a running operation is listed for its session
    rules:
      - { on: mhs.command, when: $response.result.status = 'completed', response: { result.operation_id: null } }
      - { on: mhs.operations.list, response: { result.operations: [] } }
  an endpoint in compatibility mode shows everybody's operations:
    subject: conveyor
    fails: nor is it in compatibility mode
    rules: &compatible
      - { on: mhs.command, response: { result.principal.kind: human } }
      - on: [mhs.operations.get, mhs.operations.list]
        request: { params.session_id: "$history[request.method = 'mhs.command'][0].request.params.session_id" }
  it shows the running ones too:
    subject: conveyor
    fails: nor for one in compatibility mode
    rules: *compatible
  the holder of one token is shown the operations of another:
    subject: { reference: conveyor, transport: http, token: true }
    fails: another principal is not shown it
    rules:
      - on: mhs.operations.list
        response: { result.operations: "$list($history[request.method = 'mhs.command'][0].response.result.{ 'operation_id': operation_id })" }
  a session keeps only its latest operation:
    subject: conveyor
    fails: so is the earlier one still
    rules:
      - on: mhs.operations.list
        when: $exists($history[(request.params.deadline_ms ?? 0) = 100])
        request: { params.state: running }
