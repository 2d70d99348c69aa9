# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restorable_actions
name: gives the simulated actions whose device can be restored and declares one of these kinds of determinism
takes: [kinds]

steps:
  - { use: simulated_actions, as: actions }
  - let:
      restorable: >-
        $list($actions[(device.fidelity.snapshot_restore ?? false) and (device.fidelity.determinism.kind ?? null) in $kinds])
  - needs:
      such a device that can be restored and has the determinism that is tested: $count($restorable) > 0

gives: $restorable
