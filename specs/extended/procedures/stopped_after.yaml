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
    gives: $started.answer.status
    as: statuses
  - { use: state_fields, with: { of: $of }, as: active }
  - { estop: $of, as: stop }
  - let: { reason: "$stop.error.details.reason ?? null" }
    assert:
      the native stop does not fail: $reason != 'native_failed'
      # A stop that is only late is judged by the state. A machine that coasts may say, truly, that it is not safe yet.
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
      - needs:
          a reset that is accepted: { that: $step.reset.mhs_code = null, remedy: see TSAFE-001 and SAFE-028 }
      - { use: in_safe_state, with: { of: $of, moment: after the reset } }
      - { use: state_fields, with: { of: $of }, as: released }
      - use: reset_changes
        with:
          of: $of
          readings: { rest: $rest.fields, running: $active.fields, stopped: $halted.fields, after: $released.fields }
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
