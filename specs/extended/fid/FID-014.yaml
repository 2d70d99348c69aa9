# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-014
name: a simulator that does not keep pace with the wall clock lists that among its gaps
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [FID-014]
required: false

steps:
  - pick_all: $devices[mode = 'simulated' and (fidelity.realtime_factor ?? null) = 0]
    as: unpaced
    needs: a simulated device whose real-time factor is 0
  - for_each: $unpaced
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { gaps: "$lowercase($join($device.fidelity.gaps ?? [], '; '))" }
        # The standard gives these words.
        assert:
          a gap says that there is no wall-clock pacing: $matches($gaps, 'no wall.?clock pacing')

detail: "{{ $count($unpaced) }} unpaced device(s) say so"

catches:
  the gaps are silent on time:
    subject: conveyor
    fails: a gap says that there is no wall-clock pacing
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [no dynamics] }
