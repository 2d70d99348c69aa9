# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-022
name: a replay device has an identity of its own, names its source and its recording, and can only be sought
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [FID-022, FID-023]
required: false

steps:
  - pick_all: $devices[mode = 'replay']
    as: replays
    needs: a replay device
  - for_each: $replays
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { sources: "$device.models ?? []" }
        assert:
          it names the device that was recorded: { some: $sources }
          it does not go by the id of that device: $not($device.device_id in $sources)
          it is another instance than that device, if both are served: >-
            $not($device.instance_id in $list($devices[device_id in $sources].instance_id))
          its provenance gives the digest of the recording: $matches($json($device.provenance ?? {}), 'sha256:[0-9a-f]{64}')
          a contract that it inherits allows snapshots, and no full reset:
            when: $exists($device.fidelity)
            that: ($device.fidelity.snapshot_restore ?? false) and ($device.fidelity.reset ?? 'none') in ['partial', 'none']

detail: "{{ $count($replays) }} replay device(s) name their source and recording"

catches:
  the source is not named:
    subject: replay
    fails: it names the device that was recorded
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": null }
  the replay passes for its source:
    subject: replay
    fails: it does not go by the id of that device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": ["$response.result.devices[0].device_id"] }
  the recording is named by its file:
    subject: replay
    fails: its provenance gives the digest of the recording
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].provenance.evidence": [run.json] }
  the contract of the simulator is copied as it stands:
    subject: replay
    fails: a contract that it inherits allows snapshots, and no full reset
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.reset": full }
