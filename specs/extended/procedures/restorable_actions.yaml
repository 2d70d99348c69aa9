# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restorable_actions
name: gives the simulated actions whose device can be restored and declares one of these kinds of determinism
takes: [kinds]

steps:
  - { use: simulated_actions, as: actions }
  # Where time passes by itself or at another's bidding, two runs are not given the same steps. Only `exact` rules out the first.
  - pick_all: >-
      $actions[
        (device.fidelity.snapshot_restore ?? false) and (device.fidelity.determinism.kind ?? null) in $kinds
        and (device.fidelity.clock ?? null) != 'external'
        and (device.fidelity.determinism.kind = 'exact' or $not(device_id in $list($run.moving.device_id)))
      ]
    as: restorable
    needs: such a device that can be restored and has the determinism that is tested

gives: $restorable
