# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: told_to_stop
name: whether the harness saw a stop or a safe-state action reach the driver of a binding's device during a test
takes: [of, test]

steps:
  - let:
      stops: $list($bindings[device_id = $of.device_id and (stop or safe_state)].capability_id)
      calls: $list($run.bridge_calls[test = $test and device_id = $of.device_id])

gives: $exists($calls[method in ['estop', 'safeState'] or (capability_id ?? null) in $stops])
