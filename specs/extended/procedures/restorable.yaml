# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restorable
name: skips the test unless the probe's device can be restored; gives two snapshots of different states
takes: []

steps:
  - use: usable_probe
  - needs:
      a probe on a simulated device that declares snapshots: >-
        $probe.mode = 'simulated' and ($probe.device.fidelity.snapshot_restore ?? false)
  - for_each: [$probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - { use: completed, with: { command: { to: $probe, input: $input } } }
      - { call: mhs.snapshot, to: $probe, as: snapshot }
    gives: $snapshot
    as: snapshots
  - needs:
      a command that changes the state:
        that: $snapshots[0].state_hash != $snapshots[1].state_hash
        remedy: give {{ $probe.capability_id }} an alternate input in --fixtures

gives: { earlier: "$snapshots[0]", current: "$snapshots[1]" }
