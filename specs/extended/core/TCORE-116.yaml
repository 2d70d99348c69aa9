# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-116
name: a stop or a catalogued read is not refused for a limit that an operator has yet to set
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-046, CORE-021]
required: false

steps:
  - pick_all: >-
      $bindings[
        mode = 'simulated' and operator_required != [] and $exists(input) and $not(gated)
        and (capability_id = 'cap.motion.stop.v1' or (catalogued and verb = 'read'))
      ]
    as: exempt
    needs: a simulator's stop or read with a limit that is left to the operator
  - for_each: $exempt
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - let:
          place: $replace($binding.operator_required[0], '[*]', '[0]')
          # Another source's limit on the same field is checked first (CORE-060).
          rule: $lookup($binding.limits, $binding.operator_required[0]) ?? {}
          within: $rule.allowed[0] ?? $list($rule.max ?? $rule.min ?? 1)[0]
          input: "$exists($at($binding.input, $place)) ? $binding.input : $set($binding.input, $place, $within)"
      - needs:
          a valid input that sets the field: $checkValue($binding.merged_schema, $input).valid
      - command: { to: $binding, input: $input }
        as: receipt
        assert:
          it is not refused for the missing limit: $not($step.receipt.mhs_code in ['MHS.SAFETY.LIMITS_UNSET', 'MHS.SAFETY.ENVELOPE_VIOLATION'])
      # Any other refusal may have come before the limits were looked at (CORE-060).
      - needs:
          a command that gets past the limits:
            that: >-
              $receipt.status != 'rejected'
              or $step.receipt.mhs_code in ['MHS.SAFETY.INTERLOCK_OPEN', 'MHS.SAFETY.CUMULATIVE_LIMIT', 'MHS.DEVICE.BUSY']
            remedy: see why it was refused with {{ $step.receipt.mhs_code }}

detail: "{{ $count($exempt) }} binding(s) needed no limit"

catches:
  a stop waits for the operator's limit:
    subject: { reference: conveyor, manifest: { "capabilities['cap.motion.stop.v1'].limits": { deceleration: operator_required } } }
    fails: it is not refused for the missing limit
    rules:
      - on: mhs.command
        response: { result.status: rejected, result.error: { mhs_code: MHS.SAFETY.LIMITS_UNSET, message: no limit } }
