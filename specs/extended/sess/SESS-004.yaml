# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-004
name: a session expires on time though it is in use, and then every call is refused
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [SESS-004, CORE-085, TPT-017, CORE-184]
required: false

steps:
  - { use: brief_session, with: { of: $primary }, as: session }
  - let:
      reading: { to: $primary, session_id: $session.session_id }
      expiry: $toMillis($session.expires_at)
  - { use: endpoint_time, as: start }
  - let: { rounding: "$start % 1000 = 0 or $expiry % 1000 = 0 ? 1000 : 0" }
  - wait: $max([0, ($expiry - $start) / 2])
  - { read: $reading, may_fail_with: [MHS.SESSION.EXPIRED], as: midway }
  - use: endpoint_time
    as: later
    assert:
      it does not expire well before its time: $step.midway.outcome != 'error' or $expiry - $later <= 250 + $rounding
  # So late that an extension by a command would outlast the grace below.
  - wait: $max([0, $expiry - $later - 200])
  # The session is checked before the class (CORE-060), so one that does not exist will do.
  - command: &command { to: $primary, capability_id: cap.mhs-conformance.absent.v1, session_id: $session.session_id }
    omit: [resource]
    may_fail_with: [MHS.SESSION.EXPIRED]
  - wait: 205
  # A timer may be a little late.
  - poll: { read: $reading, may_fail_with: [MHS.SESSION.EXPIRED] }
    until: $step.overdue.outcome = 'error'
    within_ms: $value(500 + $rounding)
    as: overdue
    assert:
      the session expires on time, though it was in use: $step.overdue.outcome = 'error'
  - call: mhs.session.heartbeat
    params: { session_id: $session.session_id }
    fails_with: [MHS.SESSION.EXPIRED, MHS.PROTOCOL.METHOD_NOT_FOUND]
  - { read: $reading, fails_with: [MHS.SESSION.EXPIRED] }
  - { command: *command, omit: [resource], fails_with: [MHS.SESSION.EXPIRED] }
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: state, device_id: $primary.device_id }] }
    fails_with: [MHS.SESSION.EXPIRED]
  - call: mhs.operations.list
    to: $primary
    params: { session_id: $session.session_id }
    fails_with: [MHS.SESSION.EXPIRED, MHS.PROTOCOL.METHOD_NOT_FOUND]
  - call: mhs.snapshot
    to: $primary
    params: { session_id: $session.session_id }
    may_fail_with: [MHS.*]
    as: snapshot
    assert:
      it gets no snapshot: $step.snapshot.outcome = 'error'
  - when: $run.transport = 'http'
    use: listening
    with: { to: $primary, session_id: $session.session_id, headers: {} }
    as: stream
  - assert:
      its event stream is forbidden: { when: $run.transport = 'http', that: $stream.status = 403 }
  # An open is where old records are most often swept away, and this one must stay (CORE-085).
  - open_session: $primary
  - read: $reading
    may_fail_with: [MHS.SESSION.*]
    as: remembered
    assert:
      it is still known as expired after another is opened: $step.remembered.mhs_code = 'MHS.SESSION.EXPIRED'

detail: a session of one second expired, and a heartbeat did not revive it
mhs_code: MHS.SESSION.EXPIRED

catches:
  every call extends the session:
    subject: conveyor
    fails: the session expires on time, though it was in use
    rules:
      - on: mhs.resource.read
        send:
          - { method: mhs.session.heartbeat, params: { session_id: $request.params.session_id } }
  a command extends the session:
    subject: conveyor
    fails: the session expires on time, though it was in use
    rules:
      - on: mhs.command
        send:
          - { method: mhs.session.heartbeat, params: { session_id: $request.params.session_id } }
  a session ends long before it said it would:
    subject: conveyor
    fails: it does not expire well before its time
    rules:
      - when: $request.params.ttl_s = 1
        request: { params.ttl_s: 0.01 }
        response: { result.expires_at: $fromMillis($toMillis($clock()) + 1500) }
  a heartbeat revives an expired session:
    subject: conveyor
    fails: mhs.session.heartbeat is refused with MHS.SESSION.EXPIRED or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.session.heartbeat
        send:
          - { method: mhs.session.open, params: "$history[request.method = 'mhs.session.open'][0].request.params" }
        request: { params.session_id: "$sent[0].result.session_id" }
  a session lasts a second longer than it said it would:
    subject: conveyor
    fails: the session expires on time, though it was in use
    rules:
      - when: $request.params.ttl_s = 1
        request: { params.ttl_s: 2 }
        response: { result.expires_at: $fromMillis($toMillis($response.result.expires_at) - 1000) }
  an expired session still takes commands:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.EXPIRED
    rules:
      - on: mhs.command
        send:
          - method: mhs.session.open
            params: $set($history[request.method = 'mhs.session.open'][-1].request.params, 'ttl_s', 60)
        request: { params.session_id: "$sent[0].result.session_id" }
  an expired session still gets an event stream:
    subject: { reference: conveyor, transport: http }
    fails: its event stream is forbidden
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        status: 200
  an expired session still gets a snapshot:
    subject: conveyor
    fails: it gets no snapshot
    rules:
      - on: mhs.snapshot
        send:
          - method: mhs.session.open
            params: $set($history[request.method = 'mhs.session.open'][-1].request.params, 'ttl_s', 60)
        request: { params.session_id: "$sent[0].result.session_id" }
  opening a session sweeps away the expired ones:
    subject: conveyor
    fails: it is still known as expired after another is opened
    rules:
      - on: mhs.resource.read
        when: $history[-1].request.method = 'mhs.session.open' and $response.error.data.mhs_code = 'MHS.SESSION.EXPIRED'
        response: { error.data.mhs_code: MHS.SESSION.UNKNOWN }
