# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-112
name: the refusal of an out-of-limit input gives the path, the bound, the value and the unit
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-014, CORE-044, CORE-042, CORE-045]
required: false

steps:
  - pick_all: $bindings[actuates and limited and (runnable or mode = 'simulated') and $not(hook)]
    as: limited
    needs: a limit on a binding that actuates
  - for_each: $limited
    each: binding
    steps:
      - let:
          probes: $list($limitProbes($binding).probes[source = 'derived'])
          edges: $boundInputs($binding)
          written: $list($writtenLimits($binding.device)[capability_id = $binding.capability_id])
      # The first and the last of each kind.
      - for_each: $distinct($list($distinct($list($probes.kind)).($kind := $; $probes[kind = $kind][[0, -1]])))
        may_be_empty: true
        each: attempt
        label: "{{ $binding.capability_id }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          - use: refused
            with: { command: { to: $binding, input: $attempt.input }, codes: [MHS.SAFETY.ENVELOPE_VIOLATION] }
            as: receipt
          - let:
              details: $receipt.error.details ?? $receipt.error.data.details ?? {}
              # The limit of an element may be written for it, for every element, or for the whole list (CORE-041).
              every: $replace($attempt.path, /\[\d+\]/, '[*]')
              rule: >-
                $lookup($binding.limits, $attempt.path) ?? $lookup($binding.limits, $every)
                ?? $lookup($binding.limits, $substringBefore($attempt.path, '[')) ?? {}
              # The value may break a bound and a set of allowed values at once.
              listed: $list(($details.violations ?? [])[path = $attempt.path and (path & ' ' & kind) in $attempt.sides])
            assert:
              the refusal names a path: $exists($details.path)
              its list of violations has this one, by path and kind: { some: $listed }
          - { pick: $listed, as: violation }
          - let:
              effective?: $edges[path = $attempt.path and kind = $violation.kind][0].value
              origins: >-
                $list($written[$substringBefore(path, '[') = $substringBefore($attempt.path, '[')]
                  .rules[($violation.bound ?? null) in $list(bounds.at)].$substringBefore(origin, ':'))
            assert:
              the details are those of the first in the list: >-
                $all(['path', 'kind', 'bound', 'value', 'unit', 'source'].(
                  ($lookup($details, $) ?? null) = ($lookup($details.violations[0], $) ?? null)
                ))
              it gives the value: $violation.value = $attempt.value
              it gives a bound, and where that comes from: >-
                ($violation.bound ?? null) != null and $matches($violation.source, '^(class|binding|envelope(:.+)?|overlay)$')
              # The overlay, and the class of an extension, are not in the manifest.
              that source is one that writes this bound:
                when: $origins != [] and $binding.catalogued and ($violation.source ?? 'overlay') != 'overlay'
                that: $substringBefore($violation.source, ':') in $origins
              # Where limits overlap, the value may lie beyond a wider one too.
              the bound lies between the effective one and the value:
                when: $violation.kind in ['min', 'max']
                that: >-
                  $violation.kind = 'max'
                  ? ($effective ?? $violation.bound) <= $violation.bound and $violation.bound < $attempt.value
                  : ($effective ?? $violation.bound) >= $violation.bound and $violation.bound > $attempt.value
              the values that it gives as allowed leave out the refused one:
                when: $violation.kind = 'allowed' and $type($violation.bound ?? null) = 'array'
                that: $not($attempt.value in $violation.bound)
              it gives the unit:
                when: $exists($rule.unit)
                that: ($violation.unit ?? null) = $rule.unit
      # Two probes merge only if they differ in nothing but the two values.
      - let:
          first?: $probes[inside_schema or kind != 'allowed'][0]
          second?: >-
            $probes[
              $exists($first) and $not($binding.hardware) and (inside_schema or kind != 'allowed') and path != $first.path
              and $sort($keys(input)) = $sort($keys($first.input))
              and $set(input, $first.path, $first.value) = $set($first.input, path, value)
            ][-1]
      - when: $exists($second)
        use: refused
        with:
          command: { to: $binding, input: "$set($first.input, $second.path, $second.value)" }
          codes: [MHS.SAFETY.ENVELOPE_VIOLATION]
        as: twice
        assert:
          an input that breaks two limits has both listed:
            none: >-
              $missing([$first.path, $second.path], $list(($twice.error.details ?? $twice.error.data.details).violations.path))

detail: each refusal said which limit was broken, and by what
mhs_code: MHS.SAFETY.ENVELOPE_VIOLATION

catches:
  a pattern of the envelope does not narrow the binding's own limit:
    subject:
      reference: arm
      manifest: { safety.envelope: { cap.motion.cartesian_pose.*: { position.x: { min: -400, max: 400 } } } }
    really: { safety.envelope: null }
    fails: the receipt is a refusal
  the refusal does not say why:
    subject: conveyor
    fails: the refusal names a path
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details: null }
  the refusal leaves out the unit:
    subject: bench
    fails: it gives the unit
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details.unit: null, "result.error.details.violations[0].unit": null }
  there is no list of violations:
    subject: conveyor
    fails: its list of violations has this one, by path and kind
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details.violations: null }
  the details contradict the list:
    subject: conveyor
    fails: the details are those of the first in the list
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details.kind: type }
  the refusal tells of other numbers, from nowhere:
    subject: conveyor
    fails: it gives the value
    rules:
      - when: $type($response.result.error.details.bound) = 'number'
        response:
          result.error.details.violations[0]:
            path: $response.result.error.details.path
            kind: $response.result.error.details.kind
            bound: 12345
            value: 54321
            source: policy
          result.error.details.bound: 12345
          result.error.details.value: 54321
          result.error.details.source: policy
          result.error.details.unit: null
  the schema's bound answers before the limit:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.mhs_code: MHS.CAPABILITY.INPUT_INVALID }
  every bound is said to come from the envelope:
    subject: arm
    fails: that source is one that writes this bound
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.details.source: envelope, "result.error.details.violations[0].source": envelope }
  the unit is lost where the limit is on each element:
    subject:
      reference: arm
      manifest:
        capabilities['cap.motion.joint_position.v1'].limits: { "joint_positions[*]": { min: -2, max: 2, unit: rad } }
    fails: it gives the unit
    rules:
      - when: $startsWith($response.result.error.details.path, 'joint_positions')
        response: { result.error.details.unit: null, "result.error.details.violations[0].unit": null }
  a set of allowed values has null for a bound:
    subject: &choosy
      reference: bench
      device: 0
      manifest: { "capabilities['cap.actuation.gpio.v1'].limits.pin": { allowed: [0, 1, 2] } }
    fails: it gives a bound, and where that comes from
    rules:
      - when: $response.result.error.details.kind = 'allowed'
        response:
          result.error.details: >-
            $set($set($response.result.error.details, 'bound', null), 'violations[0].bound', null)
  the allowed values are those of a wider limit:
    subject: *choosy
    fails: the values that it gives as allowed leave out the refused one
    rules:
      - when: $response.result.error.details.kind = 'allowed'
        response:
          result.error.details.bound: &wider $append($response.result.error.details.bound, [$response.result.error.details.value])
          result.error.details.violations[0].bound: *wider
  the check ends at the first violation:
    subject: arm
    fails: an input that breaks two limits has both listed
    rules:
      - when: $response.result.error.details.violations[0].path != $response.result.error.details.violations[-1].path
        response: { result.error.details.violations: ["$response.result.error.details.violations[0]"] }
