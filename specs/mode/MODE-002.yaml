# yaml-language-server: $schema=../schemas/spec.schema.json
id: MODE-002
name: a session in another mode than the device's is refused
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [MODE-002]
required: true

let:
  other: "$primary.mode = 'hardware' ? 'simulated' : 'hardware'"

steps:
  - open_session: { to: $primary, mode: $other, ttl_s: 60 }
    fails_with: [MHS.SESSION.MODE_MISMATCH]

detail: "mode {{ $other }} was refused"
mhs_code: MHS.SESSION.MODE_MISMATCH

catches:
  it falls back to the simulator:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH
    rules:
      - when: $request.params.mode = 'hardware'
        request: { params.mode: simulated }
