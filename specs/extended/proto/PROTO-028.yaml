# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-028
name: a fault of the request is a JSON-RPC error, and the refusal of a well-formed command a receipt
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [PROTO-028]
required: false

steps:
  - { use: bad_commands, as: cases }
  - for_each: $cases
    each: case
    label: "{{ $case.what }}"
    steps:
      - command: $case.command
        refusable: true
        may_fail_with: [MHS.*]
        as: answer
        assert:
          the refusal is a rejected receipt: $step.answer.outcome = 'rejected'
  - let: { openable: "$run.in_process ? $list($interlocks[$not(device_id in $run.uninstrumented)]) : $run.hooked_interlocks" }
  - for_each: $openable[target.runnable]
    may_be_empty: true
    each: interlock
    label: "{{ $interlock.id }} open"
    steps:
      - { use: stale, with: { command: { to: $interlock.target, input: $interlock.target.input } }, as: blocked }
      - inject: { fault: interlock_open, interlock: $interlock, may_not_fire: true }
        steps:
          - command: $blocked
            refusable: true
            may_fail_with: [MHS.*]
            as: answer
            assert:
              an open interlock gives a rejected receipt:
                # A policy may keep the binding out of our session.
                when: $step.answer.mhs_code != 'MHS.SESSION.CAPABILITY_NOT_GRANTED'
                that: $step.answer.outcome = 'rejected'
  - { open_session: $probe, may_fail_with: [MHS.LIMIT.CONNECTION_LIMIT], as: closed }
  - { when: $exists($closed.session_id), call: mhs.session.close, params: { session_id: $closed.session_id } }
  - for_each:
      - { what: an unknown session, change: { session_id: $value('mhs_s_' & $ulid()) } }
      - { what: a closed session, change: { session_id?: $closed.session_id } }
      - { what: an unusable deadline, change: { deadline_ms: 0 } }
    each: defect
    label: "{{ $defect.what }}"
    steps:
      - when: $defect.change != {}
        command: $merge([$cases[0].command, $defect.change])
        refusable: true
        may_fail_with: [MHS.*]
        as: answer
        assert:
          a request that is no well-formed command gets a JSON-RPC error: $step.answer.outcome = 'error'

detail: "{{ $count($cases) }} refusals were receipts, and the faulty requests got errors"

catches:
  a violated limit is a JSON-RPC error:
    subject: conveyor
    fails: the refusal is a rejected receipt
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
        response: { error: { code: -32010, message: refused, data: $response.result.error }, result: null }
  a missing permit is a JSON-RPC error:
    subject: conveyor
    fails: the refusal is a rejected receipt
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
        response: { error: { code: -32010, message: refused, data: $response.result.error }, result: null }
  an unknown session gets a receipt:
    subject: conveyor
    fails: a request that is no well-formed command gets a JSON-RPC error
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.UNKNOWN'
        response: { result: { status: rejected, error: $response.error.data }, error: null }
  an open interlock is a JSON-RPC error:
    subject: conveyor
    fails: an open interlock gives a rejected receipt
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
        response: { error: { code: -32010, message: refused, data: $response.result.error }, result: null }
  a closed session gets a receipt:
    subject: conveyor
    fails: a request that is no well-formed command gets a JSON-RPC error
    rules:
      - when: $request.params.session_id = $history[request.method = 'mhs.session.close'][-1].request.params.session_id
        on: mhs.command
        response: { result: { status: rejected, error: $response.error.data }, error: null }
  an interlock that a hook opens is a JSON-RPC error:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: an open interlock gives a rejected receipt
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
        response: { error: { code: -32010, message: refused, data: $response.result.error }, result: null }
