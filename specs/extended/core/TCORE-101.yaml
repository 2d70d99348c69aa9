# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-101
name: hardware from R1 up refuses a number that no limit covers
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-046]
required: false

steps:
  - pick_all: >-
      $bindings[
        hardware and actuates and runnable and device.safety.risk_class != 'R0'
        and (declared.semantics.risk_class ?? declared.risk_class ?? class.risk_class ?? device.safety.risk_class) != 'R0'
        and $not(stop or limited) and cumulative = [] and operator_required = []
        and 'number' in $list($leaves(input).$type(value))
      ]
    as: unlimited
    needs: a hardware binding that takes a number and has no limit
  - for_each: $unlimited
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: attempt }
      - { command: $attempt, as: receipt }
      - needs:
          an armed device: { that: $step.receipt.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED', remedy: arm the device }
      # Only a strict endpoint must (CORE-160), and none says whether it is.
      - assert:
          it is refused for want of a limit:
            that: $step.receipt.mhs_code = 'MHS.SAFETY.LIMITS_UNSET' and ($receipt.error.details.reason ?? null) = 'no_limit'
            else: warn

detail: "{{ $count($unlimited) }} binding(s) without a limit refused a number"

catches:
  hardware takes any number where no limit is declared:
    subject:
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hardware, "capabilities['x-cap.mhs-reference.feed.v1'].limits": null }
      fixtures: { capabilities: { x-cap.mhs-reference.feed.v1: { valid: { count: 1 } } } }
    really: { "capabilities['x-cap.mhs-reference.feed.v1'].limits": { count: { max: 32 } } }
    fails: it is refused for want of a limit
