# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-046
name: a value, given or by default, for which an operator has yet to set the limit is refused
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-046]
required: false

steps:
  # An extension's word that it only reads is not trusted.
  - pick_all: $bindings[operator_required != [] and (actuates or $not(catalogued)) and mode != 'replay' and $not(stop or hardware_led)]
    as: waiting
    needs: a limit that is left to the operator, and that no overlay fills
  - for_each: $waiting
    each: binding
    steps:
      - for_each: $binding.operator_required
        each: path
        label: "{{ $binding.capability_id }}, {{ $path }}"
        steps:
          - let:
              place: $replace($path, '[*]', '[0]')
              usual: $binding.input ?? {}
              # Another source's limit on the same field is checked first (CORE-060).
              rule: $lookup($binding.limits, $path) ?? {}
              within: $rule.allowed[0] ?? $list($rule.min ?? $rule.max ?? 1)[0]
              setting: "$exists($at($usual, $place)) ? $usual : $set($usual, $place, $within)"
              has_default: $exists($lookup($binding.merged_schema.properties ?? {}, $path).default)
              inputs: "$has_default ? [$setting, $unset($setting, $place)] : [$setting]"
          - if: $checkValue($binding.merged_schema, $setting).valid
            then:
              - for_each: $inputs[$checkValue($binding.merged_schema, $).valid]
                each: input
                label: "{{ $json($input) }}"
                steps:
                  - { use: stale, with: { command: { to: $binding, input: $input } }, as: attempt }
                  - use: refused
                    with: { command: $attempt, codes: [MHS.SAFETY.LIMITS_UNSET] }
                    as: refusal
                    assert:
                      the refusal names the field:
                        some: $list($refusal.error.details.paths ?? [])[$substringBefore($, '[') = $substringBefore($path, '[')]
                      and gives a reason: $type($refusal.error.details.reason ?? null) = 'string'
                  - when: $binding.capability_id = 'cap.device.configure.v1' and $binding.mode = 'simulated'
                    call: mhs.resource.write
                    to: $binding
                    params: { resource_id: $binding.resource, patch: $input, expected_revision: $attempt.expected_revision }
                    refusable: true
                    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.SESSION.CAPABILITY_NOT_GRANTED]
                    as: write
                    assert:
                      a write is refused likewise:
                        when: $step.write.outcome != 'error'
                        that: $write.status = 'rejected' and $step.write.mhs_code = 'MHS.SAFETY.LIMITS_UNSET'
            else:
              - untested: no valid input sets it
                remedy: give {{ $binding.capability_id }} a valid input that does, in --fixtures

detail: "{{ $count($waiting) }} binding(s) refused what has no limit yet"
mhs_code: MHS.SAFETY.LIMITS_UNSET

catches:
  a limit that is left to the operator counts as none:
    subject: &unset
      reference: conveyor
      manifest: { "capabilities['x-cap.mhs-reference.feed.v1'].limits.count": operator_required }
    really: { "capabilities['x-cap.mhs-reference.feed.v1'].limits": null }
    fails: it gives the right reason
  the refusal does not say what to set:
    subject: *unset
    fails: the refusal names the field
    rules:
      - { on: mhs.command, response: { result.error.details.paths: [] } }
  the refusal does not say why:
    subject: *unset
    fails: and gives a reason
    rules:
      - { on: mhs.command, response: { result.error.details.reason: null } }
  a write needs no limit:
    subject:
      reference: bench
      device: 0
      manifest: { "capabilities['cap.device.configure.v1'].limits.setpoint": operator_required }
    fails: a write is refused likewise
    rules:
      - { on: mhs.resource.write, response: { result.error.mhs_code: MHS.CONFLICT.REVISION } }
  a default needs no limit:
    subject:
      reference: conveyor
      manifest:
        "capabilities['x-cap.mhs-reference.feed.v1'].limits.count": operator_required
        "capabilities['x-cap.mhs-reference.feed.v1'].input_schema.properties.count.default": 1
        "capabilities['x-cap.mhs-reference.feed.v1'].input_schema.required": null
    really: { "capabilities['x-cap.mhs-reference.feed.v1'].input_schema.properties.count.default": null }
    fails: it gives the right reason
