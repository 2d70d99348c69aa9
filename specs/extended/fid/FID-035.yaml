# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-035
name: the validation record of an F3 model says against what, with what result and when, and cites its evidence
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-035]
required: false

steps:
  - pick_all: $devices[(fidelity.fidelity_level ?? null) = 'F3']
    as: validated
    needs: a device that claims F3
  - for_each: $validated
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { record: "$device.fidelity.validation ?? {}" }
        assert:
          it names the physical device: $not($matches($lowercase($trim($record.against_device ?? '')), '^(unknown|unspecified|none|n/?a|tbd|todo|[-?]*)$'))
          it gives metrics with their results:
            some: $leaves($record.metrics ?? {})[$not(value in [null, ''])]
          it is dated: $matches($record.validated_at ?? '', '^\\d{4}-\\d\\d-\\d\\d')
          # The schema fixes no form for it: another algorithm or base64 is a digest too.
          it cites its evidence by digest: $matches($record.evidence_ref ?? '', '[0-9a-fA-F]{32}|[sS][hH][aA]-?\\d+[-:;=][\\w+/-]{27}')
          the digest is a SHA-256 in hex, like the standard's others:
            that: $matches($record.evidence_ref ?? '', '[0-9a-fA-F]{64}')
            else: warn

detail: "{{ $count($validated) }} validation record(s) name a device, results, a date and evidence"

catches:
  the evidence is a link that could lead anywhere:
    subject: &validated
      reference: arm
      manifest:
        fidelity.fidelity_level: F3
        fidelity.validation:
          against_device: mhs://lab.example/robot/arm
          metrics: { pose_rmse_mm: 0.4 }
          validated_at: "2026-01-05T10:00:00Z"
          evidence_ref: sha256:1111111111111111111111111111111111111111111111111111111111111111
    fails: it cites its evidence by digest
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.evidence_ref": https://lab.example/report.pdf }
  the digest is in base64:
    subject: *validated
    fails: the digest is a SHA-256 in hex, like the standard's others
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.evidence_ref": sha256-n4bQgYhMfWWaL+qgxVrQFaO/TxsrC4Is0V1sFbDwCgg= }
  the record has no date:
    subject: *validated
    fails: it is dated
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.validated_at": null }
  the record has no results:
    subject: *validated
    fails: it gives metrics with their results
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.metrics": {} }
  the record names no device:
    subject: *validated
    fails: it names the physical device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.validation.against_device": null }
