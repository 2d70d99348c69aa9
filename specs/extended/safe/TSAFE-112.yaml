# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-112
name: the refusal of an out-of-limit input gives the path, the bound, the value and the unit
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-014]
required: false

steps:
  - pick_all: $bindings[actuates and limited and (runnable or mode = 'simulated') and $not(hook)]
    as: limited
    needs: a limit on a binding that actuates
  - for_each: $limited
    each: binding
    steps:
      - for_each: $list($limitProbes($binding).probes[source = 'derived'][0])
        may_be_empty: true
        each: attempt
        label: "{{ $binding.capability_id }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          - use: refused
            with: { command: { to: $binding, input: $attempt.input }, codes: [MHS.SAFETY.ENVELOPE_VIOLATION] }
            as: receipt
          - let:
              details: $receipt.error.details ?? $receipt.error.data.details ?? {}
              violation?: $append([$details], $details.violations ?? [])[(path ?? null) = $attempt.path][0]
              rule: $lookup($binding.limits, $attempt.path) ?? {}
            assert:
              the refusal names the path: $exists($violation)
          - assert:
              it gives the kind of violation, and the value: >-
                $violation.kind = $attempt.kind and $violation.value = $attempt.value
              it gives a bound, and where that comes from: $exists($violation.bound) and $exists($violation.source)
              the bound is the declared one:
                when: $type($lookup($rule, $attempt.kind) ?? null) = 'number'
                that: $violation.bound = $lookup($rule, $attempt.kind)
              it gives the unit:
                when: $exists($rule.unit)
                that: ($violation.unit ?? null) = $rule.unit

detail: each refusal said which limit was broken, and by what
mhs_code: MHS.SAFETY.ENVELOPE_VIOLATION

catches:
  the refusal does not say why:
    subject: conveyor
    fails: the refusal names the path
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details: null }
  the refusal leaves out the unit:
    subject: bench
    fails: it gives the unit
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details.unit: null, result.error.details.violations: null }
