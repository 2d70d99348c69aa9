# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stoppable_action
name: a binding that can simply be commanded, on a simulated device whose e-stop latches; the probe, if it is one
takes: [reenables]

steps:
  - { use: latching_simulators, as: simulators }
  - { use: plain_bindings, as: plain }
  - pick_all: >-
      $plain[
        device_id in $list($simulators.device_id) and $not(reenable)
        and $exists(device.safety.estop.reenable) in $reenables
      ]
    as: actions
    needs: a binding that can simply be commanded, on a simulator that has a re-enable or none, as the test wants

gives: $actions[eligible][0] ?? $actions[0]
