# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: slow_commands
name: commands that take a while and can be cancelled, those to the delay hook last; skips without one
takes: []

steps:
  - let:
      usable: $list($bindings[cancellable and actuates and mode != 'replay' and $not(stop or safe_state)])
      long: $list($usable[long_running and $not(hook)])
      hooks: $list($usable[capability_id = 'x-cap.mhs-test.delay.v1' and mode = 'simulated'])
      commands: >-
        $append(
          $list($long[runnable].{ 'to': $, 'input': input }),
          $list($hooks.{ 'to': $, 'input': { 'ms': 2000 } })
        )
  - needs:
      a cancellable binding that is long-running, or the delay hook: $count($long) + $count($hooks) > 0
      an input that it may be started with:
        that: $count($commands) > 0
        remedy: "{{ $long[0].why_not_runnable }}"

gives: $commands
