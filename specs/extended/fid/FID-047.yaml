# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-047
name: a simulator can be traced to the code that implements it
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [FID-047]
required: false

let:
  # A simulator may truly have no adapter and no generator, and say so; its code always has a place.
  unsaid:
    adapter_id: &unfilled ^(unknown|unspecified|tbd|todo|[?]*)$
    generated_by: *unfilled
    source_repo: ^(unknown|unspecified|none|null|n/?a|tbd|todo|[-?]*)$
    # A branch moves on, so it names no commit.
    source_commit: ^(unknown|unspecified|none|null|n/?a|tbd|todo|[-?]*|head|main|master|latest|0+)$

steps:
  - pick_all: $devices[mode = 'simulated']
    as: simulated
    needs: a simulated device
  - for_each: $simulated
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - assert:
          its provenance gives adapter, repository, commit and generator:
            none: $keys($unsaid)[$matches($lowercase($trim($lookup($device.provenance ?? {}, $) ?? '')), $lookup($unsaid, $))]

detail: "{{ $count($simulated) }} simulated device(s) give their provenance"

catches:
  there is no provenance:
    subject: conveyor
    fails: its provenance gives adapter, repository, commit and generator
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].provenance": null }
  the commit is left blank:
    subject: lab
    fails: its provenance gives adapter, repository, commit and generator
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].provenance.source_commit": "" }
  a word stands in for the commit:
    subject: conveyor
    fails: its provenance gives adapter, repository, commit and generator
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].provenance.source_commit": unknown }
  a branch stands in for the commit:
    subject: conveyor
    fails: its provenance gives adapter, repository, commit and generator
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].provenance.source_commit": HEAD }
