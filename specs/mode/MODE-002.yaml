# yaml-language-server: $schema=../schemas/spec.schema.json
id: MODE-002
name: a session in another mode than the device's is refused
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [MODE-002]
required: true

steps:
  - { use: each_device, as: subjects }
  - for_each: $subjects
    each: subject
    label: "{{ $subject.device_id }}"
    steps:
      - open_session: { to: $subject, mode: "$subject.mode = 'hardware' ? 'simulated' : 'hardware'", ttl_s: 60 }
        fails_with: [MHS.SESSION.MODE_MISMATCH]

detail: "another mode was refused for {{ $count($subjects) }} device(s)"
mhs_code: MHS.SESSION.MODE_MISMATCH

catches:
  it falls back to the simulator:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH
    rules:
      - when: $request.params.mode = 'hardware'
        request: { params.mode: simulated }
  only the first device minds the mode:
    subject: lab
    fails: mhs.session.open is refused with MHS.SESSION.MODE_MISMATCH
    rules:
      - on: mhs.session.open
        when: $exists($history[request.method = 'mhs.session.open'])
        request: { params.mode: simulated }
