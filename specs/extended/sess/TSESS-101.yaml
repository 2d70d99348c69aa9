# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-101
name: a closed session serves no read, command, subscription or heartbeat
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [SESS-006]
required: false

steps:
  - { open_session: $primary, as: session }
  - read: { to: $primary, session_id: $session.session_id }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  # The text lets it be called closed, unknown or expired.
  - read: { to: $primary, session_id: $session.session_id }
    fails_with: [MHS.SESSION.*]
  # The session is checked before the class (CORE-060), so one that does not exist will do.
  - command: { to: $primary, capability_id: cap.mhs-conformance.absent.v1, session_id: $session.session_id }
    omit: [resource]
    fails_with: [MHS.SESSION.*]
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: state, device_id: $primary.device_id }] }
    fails_with: [MHS.SESSION.*]
  - call: mhs.session.heartbeat
    params: { session_id: $session.session_id }
    fails_with: [MHS.SESSION.*, MHS.PROTOCOL.METHOD_NOT_FOUND]

detail: the session was of no use after its close

catches:
  a close is acknowledged and ignored:
    subject: conveyor
    fails: mhs.resource.read is refused with MHS.SESSION.*
    rules:
      - on: mhs.session.close
        request: { method: mhs.session.heartbeat }
