# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: native_stop
name: a binding of a simulated device whose driver has a stop of its own, which has just been seen to work
takes: []

steps:
  - needs:
      the harness, to make a stop go wrong: { that: $run.in_process, remedy: run the driver in-process with --factory }
  - { use: latching_simulators, as: simulators }
  # The first as served, not by id: an endpoint that takes its devices in turn begins there.
  - let:
      first: $devices[device_id in $list($simulators.device_id)][0].device_id
      target: $simulators[device_id = $first][0]
  - { estop: $target, as: trial }
  - needs:
      a driver with a stop of its own:
        some: $list($step.trial.bridge_calls ?? [])[method = 'estop' or (capability_id ?? null) = 'cap.motion.estop.v1']
      a stop that works when nothing is wrong: { that: $trial.status = 'completed', remedy: see SAFE-002 }
  - { use: recovered, with: { of: $target } }

gives: $target
