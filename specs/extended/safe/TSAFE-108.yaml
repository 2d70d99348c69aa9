# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-108
name: the stops and safe-state actions can be called while the device is latched, and beyond a budget
about: driver
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-029, CORE-075]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick_all: $bindings[(safe_state or capability_id = 'cap.motion.stop.v1') and runnable and device_id in $list($stoppable.device_id)]
    as: actions
    needs: a stop or a safe-state action with a valid input
  - for_each: $actions
    each: action
    label: "{{ $action.capability_id }} of {{ $action.device_id }}"
    steps:
      - finally:
          - { use: recovered, with: { of: $action } }
      - for_each: $action.cumulative[$not($action.hardware) and $matches(path, '^[A-Za-z0-9_.]+$')]
        may_be_empty: true
        each: budget
        steps:
          - { use: budget_waived, with: { action: $action, budget: $budget } }
      - estop: $action
      - command: { to: $action, input: $action.input }
        as: answer
        assert:
          neither the latch, a permit nor a budget keeps it back: >-
            $not($step.answer.mhs_code in [
              'MHS.SAFETY.ESTOP_ENGAGED', 'MHS.SAFETY.PERMIT_INVALID', 'MHS.SAFETY.APPROVAL_REQUIRED', 'MHS.SAFETY.CUMULATIVE_LIMIT'
            ])
      - { use: device_was_able, with: { receipt: $answer } }
      - when: $answer.status in ['accepted', 'running']
        use: ended
        with: { of: $action, operation_id: $answer.operation_id }
        as: final
      # An enum of the schema may refuse first.
      - let:
          outside?: $limitProbes($action).probes[source = 'derived' and (inside_schema or kind != 'allowed')][0].input
      - when: $exists($outside) and $not($action.hardware or $action.capability_id = 'cap.motion.estop.v1')
        command: { to: $action, input: $outside }
        refusable: true
        as: beyond
        assert:
          its limits still apply: $step.beyond.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
      - use: engaged
        with: { of: $action }
        as: latched
        assert:
          the action leaves the latch as it is: $latched
          the device carries it out:
            that: ($final ?? $answer).status in ['completed', 'running']
            else: warn
      - { use: recovered, with: { of: $action } }

detail: "{{ $count($actions) }} action(s) ran under the latch"

catches:
  the latch blocks the way to the safe state:
    subject: { reference: arm, manifest: { safety.safe_state.achieved_by: [cap.motion.home.v1] } }
    fails: neither the latch, a permit nor a budget keeps it back
    really: { safety.safe_state.achieved_by: [] }
  the action also resets the device:
    subject: conveyor
    fails: the action leaves the latch as it is
    rules:
      - on: mhs.command
        then_send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
  the stopped device takes no command at all:
    subject: conveyor
    fails: the device carries it out
    rules:
      - on: mhs.command
        response: { result.status: failed, result.error: { mhs_code: MHS.DEVICE.FAILED, message: stopped } }
  under the latch, the action skips its limits too:
    subject: bench
    fails: its limits still apply
    rules:
      - when: $request.params.capability_id = 'cap.motion.stop.v1'
        request: { params.input: {} }
  the latch lets through only what the safe state names:
    subject: { reference: arm, manifest: { safety.safe_state.achieved_by: [] } }
    fails: neither the latch, a permit nor a budget keeps it back
    rules:
      - on: mhs.command
        response: { result.status: rejected, result.error: { mhs_code: MHS.SAFETY.ESTOP_ENGAGED, message: latched } }
  the way to the safe state is closed once its budget is spent:
    subject: { reference: bench, device: 0, manifest: { safety.safe_state.achieved_by: [x-cap.mhs-run.dose.v1] } }
    fails: it is not refused for a budget
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1] }
