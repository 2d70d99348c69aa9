# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-015
name: each limit with a unit takes effect at its declared number
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-015]
required: false

steps:
  # Were the revision not checked, the command would drive the device to its very limit.
  - for_each: $bindings[actuates and limited and mode = 'simulated' and $not(hook or stop)]
    may_be_empty: true
    each: binding
    steps:
      - for_each: $limitProbes($binding).probes[kind != 'allowed' and source = 'derived']
        may_be_empty: true
        each: outside
        label: "{{ $binding.capability_id }} at the {{ $outside.kind }} of {{ $outside.path }}"
        steps:
          - let:
              rule: $lookup($binding.limits, $outside.path) ?? {}
              bound: $lookup($rule, $outside.kind) ?? null
              measured: $exists($rule.unit) and $type($bound) = 'number' and $bound in ($rule.allowed ?? [$bound])
          - if: $measured
            then:
              - { use: stale, with: { command: { to: $binding, input: $outside.input } }, as: attempt }
              - { command: $attempt, refusable: true, as: beyond }
              - command: $set($attempt, 'input', $set($outside.input, $outside.path, $bound))
                refusable: true
                as: within
                assert:
                  just beyond the bound, the limit refuses: $step.beyond.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
                  at the bound, it does not: $step.within.mhs_code != 'MHS.SAFETY.ENVELOPE_VIOLATION'
        gives: $measured
        as: sides
    gives: $count($sides[$])
    as: tried
  - needs:
      a simulated binding with a numeric limit that has a unit: $sum($append([0], $tried)) > 0

detail: "{{ $sum($tried) }} bound(s) lay where they are declared, in their unit"

catches:
  microlitres are compared with a bound in millilitres:
    subject: { reference: bench, device: 0 }
    fails: just beyond the bound, the limit refuses
    really: { "capabilities['x-cap.mhs-run.dose.v1'].limits.volume": { min: 0.001, max: 100000, unit: uL } }
  millimetres are compared with a bound in inches:
    subject: conveyor
    fails: at the bound, it does not
    really: { "capabilities['x-cap.mhs-reference.start.v1'].limits.speed_mm_s.max": 8 }
