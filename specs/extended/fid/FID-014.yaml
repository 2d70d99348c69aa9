# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-014
name: a simulator that does not model wall-clock timing lists that among its gaps
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [FID-014]
required: false

steps:
  - pick_all: $devices[mode = 'simulated' and $type(fidelity.realtime_factor ?? null) = 'number']
    as: simulated
    needs: a simulated device that gives its real-time factor
  - for_each: $simulated
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          # The standard gives these words.
          admitted: $matches($lowercase($join($device.fidelity.gaps ?? [], '; ')), 'no wall.?clock pacing')
          notes: >-
            $lowercase($json([
              $device.profile ?? {}, $device.fidelity.determinism.notes ?? '', $list($device.capabilities.(semantics.notes ?? ''))
            ]))
          timed: $device.fidelity.realtime_factor > 0 and $matches($notes, 'timing|latenc|real.?time|wall.?clock|\\bpac(e|ing)')
        assert:
          a gap says that there is no wall-clock pacing, unless it is paced and its notes speak of timing: $admitted or $timed
      - when: $not($admitted)
        untested: a paced simulator's notes speak of timing, and a person has to read whether the model includes it

detail: "{{ $count($simulated) }} simulated device(s) list that gap"

catches:
  the gaps are silent on time:
    subject: conveyor
    fails: a gap says that there is no wall-clock pacing, unless it is paced and its notes speak of timing
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [no dynamics] }
  a paced simulator is silent on time, in its gaps and in its notes:
    subject: conveyor
    fails: a gap says that there is no wall-clock pacing, unless it is paced and its notes speak of timing
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].fidelity.gaps: [no dynamics]
          result.devices[0].fidelity.realtime_factor: 1
          result.devices[0].profile: { summary: A belt with a diverter. }
