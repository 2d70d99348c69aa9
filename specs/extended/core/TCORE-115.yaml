# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-115
name: an e-stop does not cancel a stop or a safe-state action that is under way
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-078]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - pick_all: >-
      $bindings[
        device_id in $list($simulators.device_id) and (stop or safe_state) and capability_id != 'cap.motion.estop.v1' and runnable
      ]
    as: actions
    needs: a simulator with a stop or a safe-state action
  # One of each kind; only what can be cancelled shows it.
  - let: { ranked: "$list($actions^(cancellable ? 0 : 1))" }
  - for_each: $append($list($ranked[safe_state][0]), $list($ranked[$not(safe_state)][0]))
    each: action
    label: "{{ $action.capability_id }}"
    steps:
      - { use: completed, with: { command: { to: $action, input: $action.input } } }
      - let: { since: $count($run.bridge_calls) }
      - inject: { fault: delay, to: $action, ms: 30000 }
        steps:
          - { start: { command: { to: $action, input: $action.input } }, as: held }
          - { use: driver_calls, with: { of: $action, since: $since, awaited: delay } }
          # The fault holds the e-stop's own call of the action too.
          - estop: { to: $action, deadline_ms: 20 }
      - { await: $held, as: answer }
      - { use: ended, with: { of: $action, operation_id: $answer.operation_id }, when: "$answer.status in ['accepted', 'running', 'unknown']", as: ending }
      - poll: { call: mhs.safety.status, to: $action }
        until: $status.estop.confirmed ?? false
        as: status
      - let: { final: $ending ?? $answer }
      - needs:
          an action that stays within its maximum duration: ($final.cancellation.reason ?? null) != 'max_duration_ms exceeded'
      - assert:
          the action is not cancelled: $final.status != 'cancelled'
      - { use: recovered, with: { of: $action } }

detail: what was stopping the device outlasted the e-stop

catches:
  the e-stop cancels all that runs:
    subject: { reference: arm, manifest: { safety.safe_state.achieved_by: [cap.motion.home.v1] } }
    really: { safety.safe_state.achieved_by: [] }
    fails: the action is not cancelled
