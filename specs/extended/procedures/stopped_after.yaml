# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stopped_after
name: >-
  runs these bindings of one device, stops it and resets it, and judges its state at each step; gives the fields that the stop
  `changed`, and whether any binding `ran`
takes: [of, running]

steps:
  - { use: state_fields, with: { of: $of }, as: rest }
  - for_each: $running
    each: binding
    steps:
      - { use: begun, with: { to: $binding, input: $binding.input }, as: started }
    gives: { status: $started.answer.status, operation_id: $started.operation_id }
    as: starts
  - let: { statuses: $list($starts.status), under_way: "$list($starts[operation_id != null].operation_id)" }
  - { use: state_fields, with: { of: $of }, as: active }
  - { estop: $of, as: stop }
  - let: { reason: "$stop.error.details.reason ?? null" }
    assert:
      the native stop does not fail: $reason != 'native_failed'
      # TDRV-107 meets neither a terminal stop, nor an action that blocks without being declared long.
      the stop does not time out behind a running action:
        when: $under_way != []
        that: $reason != 'timeout' and ($stop.error.details.native ?? null) != 'timeout'
      # Any other late stop is judged by the state. A machine that coasts may say, truly, that it is not safe yet.
      the endpoint finds the safe state reached:
        that: $not($reason in ['action_failed', 'bridge_reports_unsafe', 'safe_state_unbound', 'no_stop_path'])
        else: warn
  - { use: in_safe_state, with: { of: $of, moment: after the stop } }
  # A machine may coast.
  - poll: { use: state_fields, with: { of: $of } }
    until: $count($halted.fields[$matches(name, '(^|_)(moving|in_motion)$') and $json(value) = 'true']) = 0
    within_ms: $max([2000, $of.device.safety.estop.latency_ms ?? 0])
    as: halted
    assert:
      nothing says that it still moves:
        when: $of.safe_values = {}
        none: $halted.fields[$matches(name, '(^|_)(moving|in_motion)$') and $json(value) = 'true'].at
  - let:
      changed: "$list($changedFields({ 'running': $active.fields, 'stopped': $halted.fields })[steady].at)"
  - if: $not($exists($of.device.safety.estop.terminal)) and ($of.device.safety.estop.latching ?? false)
    then:
      - { reset: $of, as: reset }
      # An action that cannot be cancelled blocks the reset until it ends (CORE-078), and its end is not the reset's doing.
      - let: { blocked: "$value($reset.error.details.reason ?? null) = 'operation_running'" }
      - for_each: $under_way[$blocked]
        may_be_empty: true
        each: operation_id
        steps:
          - { use: ended, with: { of: $of, operation_id: $operation_id } }
      - { use: state_fields, when: $blocked, with: { of: $of }, as: settled }
      - { reset: $of, when: $blocked, as: retried }
      - needs:
          a reset that is accepted: { that: "$value($retried ?? $reset).status = 'completed'", remedy: see TSAFE-001 and SAFE-028 }
      - { use: in_safe_state, with: { of: $of, moment: after the reset } }
      - { use: state_fields, with: { of: $of }, as: released }
      - use: reset_changes
        with:
          of: $of
          readings: { rest: $rest.fields, running: $active.fields, stopped: $settled.fields ?? $halted.fields, after: $released.fields }
        as: returned
        assert:
          no field returns to its running value at the reset: { when: "$of.safe_values = {}", none: $returned, else: warn }
      # A re-enable is declared for a stop that disables (CORE-086). If the state shows none, the next command must.
      - if: >-
          $exists($of.device.safety.estop.reenable) and $of.mode = 'simulated' and $of.safe_values = {}
          and $changed = [] and $statuses = ['completed'] and $running[0].verb = 'invoke'
        then:
          - { use: attempted, with: { to: "$running[0]", input: "$running[0].alternate ?? $running[0].input" }, as: again }
          - { use: state_fields, with: { of: $of }, as: driven }
          - assert:
              the driver's stop disables the device, as its re-enable declares; it shows in the state, or the next move is refused:
                when: $again.completed
                none: >-
                  $changedFields({ 'was': $released.fields, 'is': $driven.fields })[steady and unit != '']
                    .(at & ' went from ' & $json(was) & ' to ' & $json(is))
      - { use: reenabled, with: { of: $of } }

gives:
  changed: $changed
  ran: $missing($statuses, ['rejected', 'failed']) != []
