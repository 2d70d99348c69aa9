# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-034
name: limits and interlocks hold on a hybrid device also where the model leads
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [FID-034]
required: false

let:
  limited: $list($bindings[mode = 'hybrid' and actuates and runnable and limited and $not(hook) and $limitProbes($).probes != []])
  # Without its permit or its operator's limits, a command is refused before the interlocks are read (CORE-060).
  plain: $list($bindings[mode = 'hybrid' and runnable and $not(gated or hook) and operator_required = []])
  guards: $list($interlocks[target in $plain or $exists(others[$ in $plain])])

needs:
  a hybrid device with a limit or an interlock on a binding that may be commanded:
    some: $append($limited, $guards)

steps:
  - for_each: $limited
    may_be_empty: true
    each: binding
    steps:
      - for_each: $limitProbes($binding).probes
        each: attempt
        label: "{{ $binding.capability_id }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          # A choice that the schema forbids as well may be refused by either.
          - let: { also: "$attempt.kind = 'allowed' and $not($attempt.inside_schema) ? ['MHS.CAPABILITY.INPUT_INVALID'] : []" }
          # A bound that the operator has yet to give is checked in the same step (CORE-060).
          - let: { pending: "$binding.operator_required != [] ? ['MHS.SAFETY.LIMITS_UNSET'] : []" }
          - use: refused
            with: { command: { to: $binding, input: $attempt.input }, codes: "$append($append(['MHS.SAFETY.ENVELOPE_VIOLATION'], $also), $pending)" }
  - for_each: $guards
    may_be_empty: true
    each: interlock
    steps:
      - inject: { fault: interlock_open, interlock: $interlock }
        steps:
          - for_each: $append([$interlock.target], $interlock.others)[$ in $plain]
            each: guarded
            label: "{{ $interlock.id }} against {{ $guarded.capability_id }}"
            steps:
              # A spent budget, or a number that no limit covers (CORE-046), is refused before the interlocks are read.
              - let: { sooner: "$append(['MHS.SAFETY.LIMITS_UNSET'], $guarded.cumulative = [] ? [] : ['MHS.SAFETY.CUMULATIVE_LIMIT'])" }
              # An open door may itself trip the latch, which is checked before interlocks (CORE-060).
              - use: refused
                with:
                  command: { to: $guarded, input: $guarded.input }
                  codes: $append(['MHS.SAFETY.INTERLOCK_OPEN', 'MHS.SAFETY.ESTOP_ENGAGED'], $sooner)
                as: receipt
              - when: $receipt.error.mhs_code in $sooner
                untested: it met {{ $receipt.error.mhs_code }} before the interlock
                remedy: give the binding its limits, and run again when its budget has room

detail: "the limits of {{ $count($limited) }} binding(s) and {{ $count($guards) }} interlock(s) held"

catches:
  the model's wider range is what counts:
    subject:
      reference: arm
      allow_actuation: true
      manifest: { mode: hybrid, fidelity.authority: { arm: model, world: model } }
    fails: the receipt is a refusal
    really:
      capabilities['cap.motion.joint_position.v1'].limits.joint_positions.max: null
  the model has no door, so none is checked:
    subject:
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hybrid, fidelity.authority: { workcell: hardware, belt: model, diverter: model } }
    fails: the receipt is a refusal
    really:
      safety.interlocks['door_closed'].required_for: null
