# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: usable_probe
name: skips the test unless there is a probe that may be commanded
takes: []

steps:
  - needs:
      a probe, which is a write or invoke binding with inputs that needs no permit: $exists($probe)
      a valid input for the probe:
        that: $probe.runnable
        remedy: "{{ $probe.why_not_runnable }}"
