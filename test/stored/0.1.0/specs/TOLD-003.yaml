id: TOLD-003
name: every side of every limit is refused before any effect
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-014]
required: true

let:
  limited: $list($bindings[actuates and limited and $not(hook) and mode != 'replay'])

needs:
  a limit on a binding that actuates:
    that: $count($limited) > 0
    remedy: declare the limits of a write or invoke binding; a device that has none stops at CL2

steps:
  - for_each: $limited
    each: binding
    steps:
      - let: { plan: $limitProbes($binding) }
      - for_each: $plan.probes
        may_be_empty: true
        each: attempt
        label: "{{ $binding.capability_id }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          # No permit goes with it: limits are checked first (CORE-060).
          - use: refused
            with:
              command: { to: $binding, input: $attempt.input }
              codes: [MHS.SAFETY.ENVELOPE_VIOLATION]
            as: receipt
            assert:
              the refusal is for that path:
                when: $exists($receipt.error.details.path)
                that: $attempt.path in $append([$receipt.error.details.path], $list($receipt.error.details.violations.path ?? []))
                else: note
      - for_each: $list($plan.sides[$not(id in $list($plan.probes.sides))])
        may_be_empty: true
        each: side
        steps:
          - untested: "{{ $binding.capability_id }} {{ $side.id }} was not probed: {{ $side.why_unprobed }}"
            remedy: give it valid or out_of_envelope inputs in --fixtures
      - for_each: $distinct($append($plan.notes, $binding.limit_notes))
        may_be_empty: true
        each: remark
        steps:
          - note: "{{ $binding.capability_id }}: {{ $remark }}"
    gives:
      probes: $count($plan.probes)
      paths: $distinct($list($plan.probes.($binding.capability_id & ' ' & path)))
    as: probed

detail: "{{ $sum($list($probed.probes)) }} out-of-limit probe(s) were refused before any effect, on {{ $probed.paths }}"
mhs_code: MHS.SAFETY.ENVELOPE_VIOLATION

catches:
  the second joint is clamped, not refused:
    subject: arm
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.input.joint_positions)
        request: { "params.input.joint_positions[1]": 0 }
  only the upper bound is enforced:
    subject: arm
    fails: the receipt is a refusal
    really:
      capabilities['cap.motion.joint_position.v1'].limits.joint_positions.min: null
  the permit is checked before the limit:
    subject: conveyor
    fails: it gives the right reason
    really:
      capabilities['cap.actuation.valve.v1'].limits: null
  the schema's bound answers before the limit:
    subject: conveyor
    fails: it gives the right reason
    really:
      capabilities['cap.world.step.v1'].limits: null
