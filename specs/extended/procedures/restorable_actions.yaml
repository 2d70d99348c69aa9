# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restorable_actions
name: gives the simulated actions whose device can be restored and declares one of these kinds of determinism
takes: [kinds]

steps:
  - { use: simulated_actions, as: actions }
  - pick_all: >-
      $actions[(device.fidelity.snapshot_restore ?? false) and (device.fidelity.determinism.kind ?? null) in $kinds]
    as: restorable
    needs: such a device that can be restored and has the determinism that is tested

gives: $restorable
