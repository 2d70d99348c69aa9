# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-039
name: an extension's schema and limits are enforced like a core class's
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CAP-039]
required: false

let:
  extensions: >-
    $list($bindings[$not(catalogued or hook) and (mode = 'simulated' or runnable and $not(stop or safe_state or reenable))])
  with_schema: $list($extensions[$exists(spoiled)])

steps:
  # A limit that only the class document states applies too (CAP-018). Hardware is sent only what its manifest forbids.
  - { use: extension_documents, with: { of: "$list($extensions[mode = 'simulated'])" }, as: documents }
  - for_each: $extensions
    each: binding
    may_be_empty: true
    steps:
      - let:
          class: $documents[$binding.mode = 'simulated' and capability_id = $binding.capability_id][0] ?? {}
          inherited: $sift($class.limits ?? $class.safety.limits ?? {}, function($limit) { $not($exists($limit.per)) }) ?? {}
    gives:
      to: $binding
      probes: >-
        $value($binding.limited or $inherited != {})
        ? $limitProbes($set($binding, 'limits', $merge([$inherited, $binding.limits]))).probes : []
    as: plans
  - let: { with_limits: "$list($plans[probes != []])" }
  - needs:
      an extension with an input that it must refuse:
        some: $append($with_schema, $with_limits)
  - for_each: $with_schema
    each: binding
    may_be_empty: true
    label: "{{ $binding.capability_id }}, against its schema"
    steps:
      - use: refused
        with: { command: { to: $binding, input: $binding.spoiled }, codes: [MHS.CAPABILITY.INPUT_INVALID] }
  - for_each: $with_limits
    each: plan
    may_be_empty: true
    steps:
      - for_each: $plan.probes
        each: attempt
        label: "{{ $plan.to.capability_id }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          - use: refused
            with: { command: { to: $plan.to, input: $attempt.input }, codes: [MHS.SAFETY.ENVELOPE_VIOLATION] }

detail: "{{ $count($with_schema) }} extension(s) refused a malformed input, and {{ $count($with_limits) }} every input outside a limit"

catches:
  an extension's input is not validated:
    subject: bench
    fails: the receipt is a refusal
    really: { "capabilities['x-cap.mhs-run.enable.v1'].input_schema": { type: object } }
  an extension's limits are not enforced:
    subject: bench
    fails: the receipt is a refusal
    really: { "capabilities['x-cap.mhs-run.slide.v2'].limits": null }
  a limit is not enforced unless the binding repeats it:
    subject: { reference: bench, manifest: { "capabilities['x-cap.mhs-run.slide.v2'].limits": null } }
    fails: the receipt is a refusal
    rules:
      - when: $request.params.ref = 'x-cap.mhs-run.slide.v2'
        response: { result.schema.limits: { position: { min: 0, max: 100, unit: mm } } }
  only one side of a limit is enforced:
    subject: bench
    fails: the receipt is a refusal
    really: { "capabilities['x-cap.mhs-run.slide.v2'].limits.position.min": null }
  only the other side is:
    subject: bench
    fails: the receipt is a refusal
    really: { "capabilities['x-cap.mhs-run.slide.v2'].limits.position.max": null }
