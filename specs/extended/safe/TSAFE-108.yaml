# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-108
name: the safe-state actions can be called while the device is latched
about: driver
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-029, CORE-075]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick_all: $bindings[safe_state and runnable and device_id in $list($stoppable.device_id)]
    as: actions
    needs: a safe-state action with a valid input
  - for_each: $actions
    each: action
    label: "{{ $action.capability_id }} of {{ $action.device_id }}"
    steps:
      - finally:
          - { use: recovered, with: { of: $action } }
      - estop: $action
      - { use: completed, with: { command: { to: $action, input: $action.input } } }
      - use: engaged
        with: { of: $action }
        as: latched
        assert:
          the action leaves the latch as it is: $latched
      - { use: recovered, with: { of: $action } }

detail: "{{ $count($actions) }} action(s) ran under the latch"

catches:
  the latch blocks the way to the safe state:
    subject: { reference: arm, manifest: { safety.safe_state.achieved_by: [cap.motion.home.v1] } }
    fails: the command completes
    really: { safety.safe_state.achieved_by: [] }
  the action also resets the device:
    subject: conveyor
    fails: the action leaves the latch as it is
    rules:
      - on: mhs.command
        then_send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
