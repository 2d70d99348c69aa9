# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-025
name: a write is checked like a command, and may name no unknown or read-only field
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-025]
required: false

steps:
  - pick_all: $bindings[capability_id = 'cap.device.configure.v1' and mode != 'replay']
    as: configurable
    needs: a resource that can be written
  - pick_all: $configurable[runnable]
    as: writers
    needs: a patch that may be written to it
    remedy: "{{ $configurable[0].why_not_runnable }}"
  - for_each: $writers
    each: writer
    label: "{{ $writer.resource }}"
    steps:
      - { read: $writer, as: current }
      - let:
          fields: $writer.device.resources[resource_id = $writer.resource].(state_schema.properties ?? {})
          locked?: $keys($current.state)[$lookup($fields, $).readOnly ?? false][0]
          beyond?: $limitProbes($writer).probes[0]
      - use: write_refused
        with: { to: $writer, params: { patch: "$set($writer.input, 'mhs_conformance_absent', 1)" }, code: MHS.RESOURCE.FIELD_UNKNOWN }
      - when: $exists($locked) and $not($writer.hardware)
        use: write_refused
        with:
          to: $writer
          params: { patch: "$value({ $locked: $lookup($current.state, $locked) })" }
          code: MHS.RESOURCE.NOT_WRITABLE
        as: refusal
        assert:
          the refusal names the read-only field:
            some: $refusal.error.details.fields[$contains($, $locked)]
      - when: $exists($beyond)
        use: write_refused
        with: { to: $writer, params: { patch: $beyond.input }, code: MHS.SAFETY.ENVELOPE_VIOLATION }
      - if: $writer.gated
        then:
          - use: write_refused
            with: { to: $writer, params: { patch: $writer.input }, code: MHS.SAFETY.PERMIT_INVALID }
        else:
          - use: write_refused
            with:
              to: $writer
              params: { patch: $writer.input, expected_revision: $current.revision + 1000 }
              code: MHS.CONFLICT.REVISION
          - call: mhs.resource.write
            to: $writer
            params: { resource_id: $writer.resource, patch: $writer.input }
            as: receipt
          - { use: device_was_able, with: { receipt: $receipt } }
          - assert:
              a valid write is carried out: $receipt.status in ['completed', 'accepted', 'running']
              its receipt binds the patch as the input: $receipt.input_digest = $inputDigest($writer, $writer.input)

detail: "writes to {{ $count($writers) }} resource(s) were checked like commands"

catches:
  an unknown field is passed over:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $request.params.resource_id = 'heater' and $exists($request.params.patch.mhs_conformance_absent)
        request: { params.patch: { setpoint: 30 } }
  a read-only field is passed over:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.rated_power)
        request: { params.patch: { fan: false } }
  a write is clamped to the limits:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $request.params.patch.setpoint < 10 or $request.params.patch.setpoint > 60
        request: { params.patch.setpoint: 60 }
  a write ignores expected_revision:
    subject: bench
    fails: the write is rejected
    rules:
      - on: mhs.resource.write
        when: $exists($request.params.expected_revision)
        request: { params.expected_revision: null }
  a write needs no permit:
    subject: { reference: bench, device: 0 }
    fails: the write is rejected
    really: { "capabilities[5].requires_permit": null }
