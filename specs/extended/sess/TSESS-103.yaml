# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-103
name: a session for which nothing can be granted is refused
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [SESS-001, CORE-024]
required: false

steps:
  - open_session: { to: $primary, capabilities: [cap.mhs-conformance.absent.v1] }
    # The class is both ungrantable and unknown, and the text gives each a code.
    fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.CAPABILITY.UNKNOWN]
    as: refusal
  - open_session:
      to: $primary
      capabilities: [{ capability_id: $primary.capability_id, resource: mhs_conformance_absent }]
    fails_with: [MHS.CAPABILITY.NOT_BOUND, MHS.SESSION.CAPABILITY_NOT_GRANTED]

detail: a session for a class that does not exist was refused, and one for a resource that the class is not bound to
mhs_code: $step.refusal.mhs_code

catches:
  what is asked for is ignored, and everything granted:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED or MHS.CAPABILITY.UNKNOWN
    rules:
      - on: mhs.session.open
        request: { params.capabilities: [] }
  the resource of a wish is not looked up:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.CAPABILITY.NOT_BOUND or MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - when: $exists($request.params.capabilities[0].resource)
        request: { "params.capabilities[0].resource": null }
