# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-002
name: evidence is exported without a session
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-002]
required: false

steps:
  - { read: $primary, as: reading }
  - when: $primary.mode != 'replay'
    use: turned_down
    with: { command: { to: $primary } }
    as: refusal
  - { call: mhs.evidence.export, may_fail_with: [MHS.*], as: answer }
  # A caller who is shown only the receipts of its own session has no right to read evidence, so another session asks.
  - { when: $step.answer.mhs_code = 'MHS.AUTH.FORBIDDEN', open_session: $primary, may_fail_with: [MHS.LIMIT.*], as: other }
  - let: { session_id: $other.session_id ?? $step.reading.params.session_id }
  - call: mhs.evidence.export
    params: { session_id: $session_id }
    may_fail_with: [MHS.AUTH.*, MHS.EVIDENCE.EXPORT_TOO_LARGE]
    as: in_session
  - needs:
      a log that fits in one export:
        that: $not('MHS.EVIDENCE.EXPORT_TOO_LARGE' in [$step.answer.mhs_code, $step.in_session.mhs_code])
        remedy: start the endpoint with a shorter log
      a caller who may read evidence:
        that: >-
          $step.in_session.outcome != 'error'
          and ($step.answer.mhs_code != 'MHS.AUTH.FORBIDDEN' or $exists($in_session.receipts[session_id != $session_id]))
        remedy: run with the token of a principal who may read evidence
      # Of anyone else a session may be demanded. Over stdio, the holder of the pipe is the principal (CORE-152).
      an authenticated caller:
        that: $step.answer.outcome != 'error' or $run.authenticated or $run.transport = 'stdio'
        remedy: run with the token of a principal who may read evidence
  - assert:
      what is allowed in a session is allowed without one: $step.answer.outcome != 'error'
  - let: { without: $answer.bundle ?? $answer }

assertions:
  the answer is a bundle:
    none: $schemaErrors('bundle', $without)
  it holds what was done in a session:
    when: $exists($refusal) and ($run.authenticated or $run.transport = 'stdio')
    some: $without.receipts[receipt_id = $refusal.receipt_id]

detail: "{{ $count($without.receipts) }} receipt(s) were exported without a session"

catches:
  a session is demanded:
    subject: { reference: conveyor, transport: stdio }
    fails: what is allowed in a session is allowed without one
    rules:
      - on: mhs.evidence.export
        when: $not($exists($request.params.session_id))
        request: { params.session_id: mhs_s_none }
  the right to read evidence is tied to a session:
    subject: { reference: conveyor, transport: http, token: true }
    fails: what is allowed in a session is allowed without one
    rules:
      - on: mhs.evidence.export
        when: $not($exists($request.params.session_id))
        response:
          result: null
          error: { code: -32001, message: open a session, data: { mhs_code: MHS.AUTH.FORBIDDEN, retryable: false } }
  without a session the answer is empty:
    subject: conveyor
    fails: the answer is a bundle
    rules:
      - on: mhs.evidence.export
        when: $not($exists($request.params.session_id))
        response: { result.receipts: null, result.head_digest: null }
  only a session is shown its receipts:
    subject: { reference: conveyor, transport: stdio }
    fails: it holds what was done in a session
    rules:
      - on: mhs.evidence.export
        when: $not($exists($request.params.session_id))
        response: { result.receipts: [] }
