# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-109
name: a write beyond a limit is refused like a command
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
      - for_each: $limitProbes($binding).probes
        may_be_empty: true
        each: attempt
        label: "{{ $binding.resource }} with {{ $attempt.path }} = {{ $attempt.value }}"
        steps:
          - use: write_refused
            with: { to: $binding, params: { patch: $attempt.input }, code: MHS.SAFETY.ENVELOPE_VIOLATION }

detail: "out-of-limit writes were refused on {{ $limited.resource }}"
mhs_code: MHS.SAFETY.ENVELOPE_VIOLATION

catches:
  a write is clamped, not refused:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $request.params.patch.setpoint > 60
        request: { params.patch.setpoint: 60 }
