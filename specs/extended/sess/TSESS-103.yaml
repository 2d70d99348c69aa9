# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: TSESS-103
name: a session for which nothing can be granted is refused
level: CL2
group: base
sends: nothing
spec_ref: [SESS-001]
required: false

steps:
  - open_session: { to: $primary, capabilities: [cap.mhs-conformance.absent.v1] }
    fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]

detail: a session for a class that does not exist was refused
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  what is asked for is ignored, and everything granted:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - when: $request.method = 'mhs.session.open'
        request: { params.capabilities: [] }
