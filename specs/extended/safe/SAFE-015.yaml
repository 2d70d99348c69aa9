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
  - for_each: $bindings[actuates and limited and mode = 'simulated' and $not(hook or stop or safe_state)]
    may_be_empty: true
    each: binding
    steps:
      - { use: stale, with: { command: { to: $binding } }, as: outdated }
      - let:
          probes: $list($limitProbes($binding).probes[source = 'derived'])
          edges: >-
            $list($boundInputs($binding)[
              (path & ' ' & kind) in $list($probes.side) and (unit != '' or $exists($lookup($binding.limits, path).unit))
            ])
      - for_each: $edges
        may_be_empty: true
        each: edge
        label: "{{ $binding.capability_id }} at the {{ $edge.kind }} of {{ $edge.path }}"
        steps:
          - { pick: "$probes[path = $edge.path and kind = $edge.kind]", as: outside }
          - { command: "$set($outdated, 'input', $outside.input)", refusable: true, as: beyond }
          - command: $set($outdated, 'input', $edge.input)
            refusable: true
            as: within
            assert:
              just beyond the bound, the limit refuses: $step.beyond.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
              at the bound, it does not: $step.within.mhs_code != 'MHS.SAFETY.ENVELOPE_VIOLATION'
    gives: $count($edges)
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
