# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-114
name: under the latch, a stop or a safe-state action is still held to its schema, its limits and its interlocks
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - pick_all: >-
      $bindings[
        device_id in $list($simulators.device_id) and (stop or safe_state) and capability_id != 'cap.motion.estop.v1'
        and runnable and (stop or operator_required = [])
      ]
    as: exempt
    needs: a stop or a safe-state action with a valid input
  - for_each: $exempt
    each: action
    label: "{{ $action.capability_id }} of {{ $action.device_id }}"
    steps:
      - estop: $action
      # Only a strict endpoint adds the class's schema to the binding's own (CORE-160).
      - when: $exists($action.spoiled) and $not($checkValue($action.declared.input_schema ?? {}, $action.spoiled).valid)
        command: { to: $action, input: $action.spoiled }
        refusable: true
        as: malformed
        assert:
          an input that breaks the schema is refused for that: >-
            $malformed.status = 'rejected' and $step.malformed.mhs_code in ['MHS.CAPABILITY.INPUT_INVALID', 'MHS.RESOURCE.FIELD_UNKNOWN']
      - let:
          probes: $list($limitProbes($action).probes[inside_schema or kind != 'allowed'])
          gating: $list($list($action.device.safety.interlocks ?? [])[$run.in_process and $covers(required_for ?? [], $action.capability_id)])
      - for_each: $probes
        may_be_empty: true
        each: outside
        steps:
          - command: { to: $action, input: $outside.input }
            refusable: true
            as: excessive
            assert:
              so is one beyond a limit: $excessive.status = 'rejected' and $step.excessive.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
      - for_each: $gating
        may_be_empty: true
        each: interlock
        steps:
          - inject: { fault: interlock_open, interlock: { id: $interlock.id, device_id: $action.device_id } }
            steps:
              - command: { to: $action, input: $action.input }
                refusable: true
                as: blocked
                assert:
                  an interlock that gates it still blocks it: $blocked.status = 'rejected' and $step.blocked.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
    gives: $exists($malformed) or $probes != [] or $gating != []
    as: tried
  # Else the re-enable that undoes the stop would earn the pass.
  - needs:
      such an action with a schema, a limit or an interlock that can be broken: $any($tried)

detail: "{{ $count($tried[$ = true]) }} action(s) that the latch lets through were still checked"

catches:
  a stop is let through unread:
    subject: conveyor
    fails: an input that breaks the schema is refused for that
    rules:
      - { on: mhs.command, request: { params.input: {} } }
  a stop has no limits:
    subject: bench
    really: { "capabilities['cap.motion.stop.v1'].limits": null }
    fails: so is one beyond a limit
  a stop passes every interlock:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [cap.motion.stop.v1] } }
    really: { "safety.interlocks[0].required_for": [cap.world.step.v1] }
    fails: an interlock that gates it still blocks it
