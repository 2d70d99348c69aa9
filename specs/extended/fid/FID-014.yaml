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
          gaps: $lowercase($join($device.fidelity.gaps ?? [], '; '))
          notes: $lowercase($join($list($leaves($device).value[$type($) = 'string']), '; '))
          timed: $matches($notes, 'timing|latenc|real.?time|wall.?clock|\\bpac(e|ing)')
          admitted: $matches($gaps, 'wall.?clock|real.?time|\\b(un)?pac(ed|ing)')
        assert:
          one that is not paced says so in a gap: { when: $device.fidelity.realtime_factor = 0, that: $admitted }
          # It may model timing without saying so, and then the gap would be untrue.
          one that is paced speaks of timing, in a gap or in its notes:
            when: $device.fidelity.realtime_factor > 0
            that: $admitted or $timed
            else: warn
      # The standard gives these words.
      - when: ($admitted or $timed) and $not($matches($gaps, 'no wall.?clock pacing'))
        untested: the manifest speaks of timing in its own words, which a person has to read

detail: "{{ $count($simulated) }} simulated device(s) list that gap"

catches:
  the gaps are silent on time:
    subject: conveyor
    fails: one that is not paced says so in a gap
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.gaps": [no dynamics] }
  a paced simulator is silent on time, in its gaps and in its notes:
    subject: conveyor
    fails: one that is paced speaks of timing, in a gap or in its notes
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].fidelity.gaps: [no dynamics]
          result.devices[0].fidelity.realtime_factor: 1
          result.devices[0].profile: { summary: A belt with a diverter. }
