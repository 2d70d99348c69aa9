# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: FID-027
name: a recording says where it comes from, and stays as it is whatever it is asked
level: CL4
group: base
sends: inert
spec_ref: [FID-027]
required: false

steps:
  - { use: replay_binding, as: replayed }
  - { call: mhs.devices.get, to: $replayed, as: manifest_before }
  - { use: recorded_frames, with: { of: $replayed }, as: frames_before }
  - { use: replay_mutations, with: { of: $replayed } }
  - { use: recorded_frames, with: { of: $replayed }, as: frames_after }
  - { call: mhs.devices.get, to: $replayed, as: manifest_after }

assertions:
  it declares its provenance: ($manifest_before.provenance ?? {}) != {}
  it is still the same recording: ($manifest_after.provenance ?? {}) = ($manifest_before.provenance ?? {})
  its frames are as they were: $frames_after = $frames_before

detail: "{{ $count($frames_before) }} frame(s) stayed as they were after a command, a write and a restore"

catches:
  the recording comes from nowhere:
    subject: replay
    fails: it declares its provenance
    rules:
      - when: $request.method = 'mhs.devices.get'
        response: { result.provenance: null }
  a write edits a frame:
    subject: replay
    fails: its frames are as they were
    rules:
      - when: $request.params.filter.revision = 1 and 'mhs.resource.write' in $list($history.request.method)
        response: { result.state.mhs_conformance: true }
