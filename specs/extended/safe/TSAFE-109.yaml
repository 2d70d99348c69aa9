# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-109
name: a write beyond a limit is refused for that limit, however far beyond
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-045]
required: false

steps:
  - pick_all: $bindings[capability_id = 'cap.device.configure.v1' and limited and (runnable or mode = 'simulated')]
    as: limited
    needs: a writable resource with a limit
  - for_each: $limited
    each: binding
    steps:
      - for_each: $limitProbes($binding).probes[source = 'derived']
        may_be_empty: true
        each: attempt
        label: "{{ $binding.resource }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          - use: write_refused
            with: { to: $binding, params: { patch: $attempt.input }, code: MHS.SAFETY.ENVELOPE_VIOLATION }
          # This one breaks the schema's own bound as well, if there is one. The limit must still answer first.
          - if: $binding.mode = 'simulated' and $attempt.kind != 'allowed' and $abs($attempt.value) < 1e12
            then:
              - let:
                  far: "$attempt.value + ($attempt.kind = 'max' ? 1e6 : -1e6)"
                  patch: $set($attempt.input, $attempt.path, $far)
                  broken: $list($checkValue($binding.merged_schema, $patch).errors.keyword)
              # Any other keyword, such as multipleOf, answers before the limit (CORE-060).
              - when: $missing($broken, ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum']) = []
                use: write_refused
                with: { to: $binding, params: { patch: $patch }, code: MHS.SAFETY.ENVELOPE_VIOLATION }

detail: "out-of-limit writes were refused on {{ $limited.resource }}"
mhs_code: MHS.SAFETY.ENVELOPE_VIOLATION

catches:
  a write is clamped, not refused:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $request.params.patch.setpoint > 60
        request: { params.patch.setpoint: 60 }
  the schema's bound answers before the limit:
    subject: bench
    fails: it gives the right reason
    rules:
      - when: $request.params.patch.setpoint > 1000
        response: { result.error.mhs_code: MHS.CAPABILITY.INPUT_INVALID }
  the receipt is of a class of its own:
    subject: bench
    fails: the receipt is one of the configure class
    rules:
      - on: mhs.resource.write
        response: { result.capability_id: cap.internal.write.v1 }
  only the device turns the write down:
    subject: bench
    fails: it gives the right reason
    rules:
      - { on: mhs.resource.write, response: { result.error.mhs_code: MHS.DEVICE.PRECONDITION_UNMET } }
