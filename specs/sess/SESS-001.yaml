# yaml-language-server: $schema=../schemas/spec.schema.json
id: SESS-001
name: opening a session gives an id, a grant, the mode and an expiry
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [SESS-001]
required: true

steps:
  - { open_session: { to: $primary, ttl_s: 120 }, as: session }

assertions:
  the id is a session id: $startsWith($session.session_id, 'mhs_s_')
  it says when it expires: $type($session.expires_at) = 'string' and $session.expires_at != ''
  something is granted: { some: $session.granted }
  it is in the device's mode: $session.mode = $primary.mode

detail: "{{ $count($session.granted) }} binding(s) granted"

catches:
  a session is opened with nothing granted:
    subject: conveyor
    fails: something is granted
    rules:
      - on: mhs.session.open
        response: { result.granted: [] }
  the session never says when it ends:
    subject: conveyor
    fails: it says when it expires
    rules:
      - on: mhs.session.open
        response: { result.expires_at: null }
  the id is of another form:
    subject: conveyor
    fails: the id is a session id
    rules:
      - on: mhs.session.open
        when: $request.params.ttl_s = 120
        response: { result.session_id: session-1 }
  the session is in another mode:
    subject: conveyor
    fails: it is in the device's mode
    rules:
      - on: mhs.session.open
        response: { result.mode: hardware }
