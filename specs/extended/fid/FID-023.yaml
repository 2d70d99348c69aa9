# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: FID-023
name: the fidelity of a replay device allows seeking, and claims no more than a recording can give
level: CL0
group: base
sends: nothing
spec_ref: [FID-023]
required: false

let:
  replays: $list($devices[mode = 'replay' and $exists(fidelity)])

needs:
  a replay device that declares a fidelity: $count($replays) > 0

steps:
  - for_each: $replays
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          sources: $list($devices[device_id in ($device.models ?? []) and $exists(fidelity.fidelity_level)])
        assert:
          it supports snapshots: ($device.fidelity.snapshot_restore ?? null) = true
          it does not claim a full reset: ($device.fidelity.reset ?? null) in ['partial', 'none']
          its level is no higher than that of its source, if both are served: >-
            $list($sources[fidelity.fidelity_level < ($device.fidelity.fidelity_level ?? 'F0')].device_id) = []

detail: "{{ $count($replays) }} replay device(s) declare a fidelity that fits a recording"

catches:
  the full reset of the source is inherited:
    subject: replay
    fails: it does not claim a full reset
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity.reset": full }
  snapshots are not declared:
    subject: replay
    fails: it supports snapshots
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity.snapshot_restore": false }
  the replay claims more than its source:
    subject:
      reference: lab
      device: 1
      manifest: { mode: replay, models: ["mhs://localhost:7400/lab/liquid-handler"], fidelity.reset: none }
    fails: its level is no higher than that of its source, if both are served
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[1].fidelity.fidelity_level": F2 }
