# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-061
name: a session outlives the connections that used it
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-061]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { open_session: $primary, as: session }
  - prepare: mhs.resource.read
    to: $primary
    params: { session_id: $session.session_id, resource_id: $primary.resource }
    as: request
  - frame: { json: $request, headers: { connection: close } }
    as: first
    assert:
      the session can be used: $exists($first.json.result)
  # A subscription comes before its stream (TPT-017).
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: events }] }
    may_fail_with: [MHS.*]
  - { use: listening, with: { to: $primary, session_id: $session.session_id, headers: {} }, as: stream }
  - stop_listening: $stream
  # Time for the endpoint to notice, which nothing on the wire would show.
  - wait: 50
  - { read: { to: $primary, session_id: $session.session_id }, may_fail_with: [MHS.SESSION.*], as: again }

assertions:
  it can still be used on a new connection: $step.again.outcome = 'result'

detail: the session survived the end of its RPC connection and of its event stream

catches:
  a session ends with its connection:
    subject: { reference: conveyor, transport: http }
    fails: it can still be used on a new connection
    rules:
      - when: $http.headers.connection = 'close'
        then_send:
          - { method: mhs.session.close, params: { session_id: $request.params.session_id } }
  a session is known only to the connection that opened it:
    subject: { reference: conveyor, transport: http }
    fails: the session can be used
    rules:
      - when: $http.headers.connection = 'close'
        request: { params.session_id: mhs_s_absent }
