# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: slow_commands
name: commands that take a while and can be cancelled, those to the delay hook last; there may be none
takes: []

steps:
  - let:
      usable: $list($bindings[cancellable and actuates and mode != 'replay' and $not(stop or safe_state)])

gives: >-
  $append(
    $list($usable[long_running and $not(hook) and $exists(input)].{ 'to': $, 'input': input }),
    $list($usable[capability_id = 'x-cap.mhs-test.delay.v1'].{ 'to': $, 'input': { 'ms': 2000 } })
  )
