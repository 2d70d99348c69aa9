# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: usable_probe
name: skips the test unless there is a probe with a valid input
takes: []

steps:
  - needs:
      a probe, which is a write or invoke binding with inputs that needs no permit: $exists($probe)
      a valid input for the probe:
        that: $exists($probe.input)
        remedy: "give {{ $probe.capability_id }} a valid input in --fixtures: {{ $probe.why_no_input }}"
