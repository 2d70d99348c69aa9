# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: made_safe
name: >-
  where the harness can tell, the safe-state actions of a binding's device are called after the run had recorded that
  many driver calls; warns if the device denies its safe state
takes: [of, since]

steps:
  - let:
      actions: $of.device.safety.safe_state.achieved_by ?? []
  # The actions may begin only once the operation has ended, and run one after another.
  - if: $run.in_process and $not($of.device_id in $run.uninstrumented)
    then:
      - poll: { call: mhs.safety.status, to: $of }
        until: &called >-
          $missing($actions, $list($filter($run.bridge_calls, function($call, $index) {
            $index >= $since and $call.device_id = $of.device_id and $call.method = 'call'
          }).capability_id)) = []
        within_ms: 3000
        as: meanwhile
        assert:
          the safe-state actions are called: *called
  - poll: { call: mhs.safety.status, to: $of }
    until: &undenied ($status.status.safe_state.achieved ?? null) != false
    within_ms: 1000
    as: status
    assert:
      # A driver may be slow to get there, or confirm it only after an e-stop.
      the status does not deny the safe state: { that: *undenied, else: warn }
