# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: device_probes
name: gives a binding with an input to run for each device that has one fit to be the probe
takes: []

steps:
  - use: usable_probe
  - let:
      # A made-up snapshot is nothing that a device has to take.
      others: >-
        $list($bindings[
          device_id != $probe.device_id and eligible and capability_id != 'cap.world.restore.v1' and runnable
        ]^(long_running ? 1 : 0, $count(cumulative)))
  - for_each: $distinct($list($others.device_id))
    may_be_empty: true
    each: device
    steps:
      - pick: $others[device_id = $device]
        as: first
    gives: $first
    as: firsts

gives: $append([$probe], $firsts)
