# yaml-language-server: $schema=../schemas/spec.schema.json
id: TPROTO-901
name: every method that CL1 needs is there
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-016, PROTO-017, CON-014, CON-018]
required: true

steps:
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "1" }, protocol_versions: ["1.0"], features: [] }
  - { call: mhs.devices.list, params: { detail: summary } }
  - { call: mhs.devices.get, to: $primary }
  - call: mhs.schema.get
    to: $primary
    params: { ref: $primary.capability_id, resource: $primary.resource }
  - open_session: { to: $primary, capabilities: [$primary.capability_id], ttl_s: 60 }
  - use: dispatched
    with: { method: mhs.session.close, params: { session_id: $value('mhs_s_' & $ulid()) } }
  - { call: mhs.evidence.export, may_fail_with: [MHS.AUTH.FORBIDDEN, MHS.EVIDENCE.EXPORT_TOO_LARGE] }
  - read: $primary

detail: all 8 methods were dispatched

catches:
  there is no schema.get:
    subject: conveyor
    fails: mhs.schema.get is answered without an error
    rules:
      - on: mhs.schema.get
        request: { method: mhs.schema.absent }
  there is no session.close:
    subject: conveyor
    fails: the method exists
    rules:
      - on: mhs.session.close
        request: { method: mhs.session.absent }
