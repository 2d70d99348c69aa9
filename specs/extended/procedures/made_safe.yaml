# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: made_safe
name: >-
  a binding's device does not deny its safe state and, where the harness can tell, its safe-state actions have been
  called since the run had recorded that many driver calls
takes: [of, since]

steps:
  - let:
      actions: $of.device.safety.safe_state.achieved_by ?? []
  - poll: { call: mhs.safety.status, to: $of }
    until: ($status.status.safe_state.achieved ?? null) != false
    within_ms: 1000
    as: status
    assert:
      the status does not deny the safe state: ($status.status.safe_state.achieved ?? null) != false
      the safe-state actions are called:
        when: $run.in_process and $not($of.device_id in $run.uninstrumented)
        that: >-
          $missing($actions, $list($filter($run.bridge_calls, function($call, $index) {
            $index >= $since and $call.device_id = $of.device_id and $call.method = 'call'
          }).capability_id)) = []
