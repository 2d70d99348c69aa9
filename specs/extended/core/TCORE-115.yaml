# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-115
name: an e-stop does not cancel a safe-state action that is under way
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-078]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - pick: $bindings[device_id in $list($simulators.device_id) and safe_state and runnable and capability_id != 'cap.motion.estop.v1']
    as: action
    needs: a simulator with a safe-state action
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

assertions:
  the action is not cancelled: $final.status != 'cancelled'

detail: "{{ $action.capability_id }} outlasted the e-stop, and ended as {{ $final.status }}"

catches:
  the e-stop cancels all that runs:
    subject: { reference: arm, manifest: { safety.safe_state.achieved_by: [cap.motion.home.v1] } }
    really: { safety.safe_state.achieved_by: [] }
    fails: the action is not cancelled
