# yaml-language-server: $schema=../schemas/spec.schema.json
id: SESS-005
name: a heartbeat says when the session now expires
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SESS-005]
required: false

steps:
  - { call: mhs.session.heartbeat, as: heartbeat }

assertions:
  it gives an expiry: $type($heartbeat.expires_at) = 'string' and $heartbeat.expires_at != ''

detail: the heartbeat was answered with an expiry

catches:
  there is no heartbeat:
    subject: conveyor
    fails: mhs.session.heartbeat is answered without an error
    rules:
      - on: mhs.session.heartbeat
        request: { method: mhs.absent }
  the heartbeat gives no expiry:
    subject: conveyor
    fails: it gives an expiry
    rules:
      - on: mhs.session.heartbeat
        response: { result.expires_at: null }
