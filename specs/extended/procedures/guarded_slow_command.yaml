# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: guarded_slow_command
name: >-
  gives a slow `command`, the `gating` interlocks of it that the run can open, and the first as `interlock`; skips
  without them
takes: []

steps:
  - { use: slow_commands, as: slow }
  - needs:
      an interlock that gates actuation: { some: $interlocks }
  - let:
      openable: "$run.in_process ? $interlocks : $run.hooked_interlocks"
  - for_each: $slow
    each: command
    steps:
      - let:
          gating: >-
            $list($openable[device_id = $command.to.device_id and $covers(declared.required_for, $command.to.capability_id)])
    gives: { command: $command, gating: $gating }
    as: cases
  - pick: $cases[gating != []]
    as: case
    needs: a way to open an interlock that gates the slow command
    remedy: run the driver in-process with --package or --factory, or name its hooks under "interlocks" in --fixtures
  - { pick: $case.gating, as: interlock }

gives: { command: $case.command, interlock: $interlock, gating: $case.gating }
