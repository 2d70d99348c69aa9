# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-151
name: another principal can neither get, list nor cancel an operation
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-151]
required: false

steps:
  - use: usable_probe
  - open_session: { to: $probe, principal: { id: mhs-conformance-other, kind: human } }
    may_fail_with: &not_admitted [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.LIMIT.CONNECTION_LIMIT]
    as: other
  - needs:
      an endpoint that admits a second principal: $step.other.outcome != 'error'
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
  - { use: turned_down, with: { command: { to: $probe, session_id: $other.session_id } }, as: stranger }
  - needs:
      receipts that name their principals: $exists($stranger.principal) and $exists($receipt.principal)
      two principals:
        that: $stranger.principal.id != $receipt.principal.id
        remedy: test an endpoint that takes a session's principal from mhs.session.open, without a token
      a strict endpoint (CORE-160), which takes a self-declared human for an agent: $stranger.principal.kind = 'agent'
      a receipt with an operation_id: ($receipt.operation_id ?? null) != null
  - let: { theirs: { session_id: $other.session_id, operation_id: $receipt.operation_id } }
  - { call: mhs.operations.get, params: $theirs, may_fail_with: [MHS.*], as: got }
  - { call: mhs.operations.list, params: { session_id: $other.session_id }, may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND], as: listed }
  - { call: mhs.operations.cancel, params: $theirs, may_fail_with: [MHS.*], as: cancelled }
  # An endpoint may keep running operations apart from finished ones, and guard only the latter.
  - if: $run.in_process and $step.listed.outcome != 'error'
    then:
      - inject: { fault: delay, to: $probe, ms: 3000, may_not_fire: true }
        steps:
          - { start: { command: { to: $probe, input: $probe.input } }, as: sending }
          - poll: { call: mhs.operations.list, to: $probe }
            until: $exists($ours.operations[state in ['accepted', 'running']])
            as: ours
          - for_each: $ours.operations[state in ['accepted', 'running']]
            may_be_empty: true
            each: running
            steps:
              - let: { live: "$set($theirs, 'operation_id', $running.operation_id)" }
              - call: mhs.operations.list
                params: { session_id: $other.session_id }
                as: shown
                assert:
                  another principal does not find a running operation in the list: $not($contains($json($shown), $running.operation_id))
              - { call: mhs.operations.get, params: $live, may_fail_with: [MHS.*], as: watched }
              - call: mhs.operations.cancel
                params: $live
                may_fail_with: [MHS.*]
                as: stopped
                assert:
                  another principal can neither get nor cancel a running operation: >-
                    $step.watched.mhs_code = 'MHS.OPERATION.UNKNOWN' and $step.stopped.mhs_code = 'MHS.OPERATION.UNKNOWN'
      - { await: $sending, as: sent }
      - when: $sent.status in ['accepted', 'running']
        use: ended
        with: { of: $probe, operation_id: $sent.operation_id }
  - { call: mhs.session.close, params: { session_id: $other.session_id } }
  - open_session: { to: $probe, principal: { id: $receipt.principal.id, kind: "$receipt.principal.kind = 'agent' ? 'service' : 'agent'" } }
    may_fail_with: *not_admitted
    as: namesake
  - if: $step.namesake.outcome != 'error'
    then:
      - { use: turned_down, with: { command: { to: $probe, session_id: $namesake.session_id } }, as: known }
      - when: $known.principal.kind != $receipt.principal.kind
        call: mhs.operations.get
        params: $set($theirs, 'session_id', $namesake.session_id)
        may_fail_with: [MHS.*]
        as: borrowed
        assert:
          a principal of the same id and another kind cannot get it: $step.borrowed.mhs_code = 'MHS.OPERATION.UNKNOWN'
  - call: mhs.operations.get
    to: $probe
    params: { operation_id: $receipt.operation_id }
    may_fail_with: [MHS.OPERATION.UNKNOWN]
    as: own
  - needs:
      an operation that its own principal can still get: $step.own.outcome != 'error'

assertions:
  another principal cannot get the operation: $step.got.mhs_code = 'MHS.OPERATION.UNKNOWN'
  another principal does not find it in the list: $not($contains($json($listed), $receipt.operation_id))
  another principal cannot cancel it: $step.cancelled.mhs_code = 'MHS.OPERATION.UNKNOWN'

detail: to another principal, the operation does not exist
mhs_code: MHS.OPERATION.UNKNOWN

catches:
  whoever knows the id can read the receipt:
    subject: conveyor
    fails: another principal cannot get the operation
    rules:
      - on: mhs.operations.get
        when: $history[-1].request.method = 'mhs.command' and $history[-1].response.result.principal.id = 'mhs-conformance-other'
        request: &as_owner { params.session_id: "$history[request.method = 'mhs.command'][0].request.params.session_id" }
  the list shows everyone's operations:
    subject: conveyor
    fails: another principal does not find it in the list
    rules:
      - { on: mhs.operations.list, when: "$not($exists($history[request.method = 'mhs.operations.cancel']))", request: *as_owner }
  the list shows everyone's running operations:
    subject: conveyor
    fails: another principal does not find a running operation in the list
    rules:
      - { on: mhs.operations.list, when: "$exists($history[request.method = 'mhs.operations.cancel'])", request: *as_owner }
  whoever knows the id can cancel:
    subject: conveyor
    fails: another principal cannot cancel it
    rules:
      - { on: mhs.operations.cancel, when: "$history[-1].request.method = 'mhs.operations.list'", request: *as_owner }
  whoever knows the id can cancel while it runs:
    subject: conveyor
    fails: another principal can neither get nor cancel a running operation
    rules:
      - { on: mhs.operations.cancel, when: "$history[-1].request.method = 'mhs.operations.get'", request: *as_owner }
  principals are told apart by their ids alone:
    subject: conveyor
    fails: a principal of the same id and another kind cannot get it
    rules:
      - { on: mhs.operations.get, when: "$exists($history[request.method = 'mhs.session.close'])", request: *as_owner }
  an unknown class falls back to a known one:
    subject: conveyor
    fails: a class that does not exist is refused
    rules:
      - on: mhs.command
        when: $request.params.capability_id = 'cap.mhs-conformance.does_not_exist.v1'
        request: { params.capability_id: cap.world.state.v1 }
