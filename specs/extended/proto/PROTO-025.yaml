# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-025
name: a write is checked like a command, and may name no unknown or read-only field
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-025, PROTO-025a, CORE-022]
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
      - if: $not($writer.hardware)
        then:
          - for_each: $keys($writer.input)[$exists($lookup($fields, $).type)]
            may_be_empty: true
            each: field
            label: "{{ $field }} of another type"
            steps:
              - let: { wrong: "$type($lookup($writer.input, $field)) = 'array' ? 'mhs-conformance' : [null]" }
              - use: write_refused
                with:
                  to: $writer
                  params: { patch: "$merge([$writer.input, { $field: $wrong }])" }
                  code: MHS.CAPABILITY.INPUT_INVALID
          - for_each: $keys($fields)[$exists($lookup($fields, $).properties) and $not($lookup($fields, $).readOnly ?? false)]
            may_be_empty: true
            each: field
            label: "inside {{ $field }}"
            steps:
              - let:
                  inner: $lookup($fields, $field).properties
                  inner_locked?: $keys($inner)[$lookup($inner, $).readOnly ?? false][0]
              - use: write_refused
                with:
                  to: $writer
                  params: { patch: "$value({ $field: { 'mhs_conformance_absent': 1 } })" }
                  code: MHS.RESOURCE.FIELD_UNKNOWN
              - when: $exists($inner_locked)
                use: write_refused
                with:
                  to: $writer
                  params: { patch: "$value({ $field: { $inner_locked: $lookup($lookup($current.state, $field), $inner_locked) ?? 0 } })" }
                  code: MHS.RESOURCE.NOT_WRITABLE
      - when: $exists($beyond)
        use: write_refused
        with: { to: $writer, params: { patch: $beyond.input }, code: MHS.SAFETY.ENVELOPE_VIOLATION }
      - if: $writer.gated
        then:
          - use: write_refused
            with: { to: $writer, params: { patch: $writer.input }, code: MHS.SAFETY.PERMIT_INVALID }
        else:
          - for_each: >-
              $interlocks[
                $run.in_process and device_id = $writer.device_id and $not($writer.hardware or device_id in $run.uninstrumented)
                and $covers(declared.required_for ?? [], $writer.capability_id)
              ]
            may_be_empty: true
            each: interlock
            label: "{{ $interlock.id }} open"
            steps:
              - inject: { fault: interlock_open, interlock: $interlock, may_not_fire: true }
                steps:
                  - call: mhs.resource.write
                    to: $writer
                    params: { resource_id: $writer.resource, patch: $writer.input }
                    refusable: true
                    as: blocked
              - { use: device_was_able, with: { receipt: $blocked } }
              - assert:
                  an open interlock keeps the write from the driver: >-
                    $step.blocked.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN' and $step.blocked.bridge_calls = []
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
              its output says what was applied, and at which revision:
                when: $receipt.status = 'completed'
                that: $exists($receipt.output.applied) and $exists($receipt.output.revision)
          - call: mhs.resource.write
            to: $writer
            params: $step.receipt.params
            as: again
            assert:
              a write that is sent again is replayed: $again.replayed ?? false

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
  a patch is not checked against the schema:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $type($request.params.patch.setpoint) = 'array'
        request: { params.patch.setpoint: 30 }
  only the top level of a patch is checked:
    subject:
      reference: bench
      device: 0
      manifest:
        resources.heater.state_schema.properties.tuning:
          { type: object, properties: { auto: { type: boolean }, locked: { type: boolean, readOnly: true } } }
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.tuning)
        request: { params.patch: { fan: false } }
  a write is not idempotent:
    subject: bench
    fails: a write that is sent again is replayed
    rules:
      - { on: mhs.resource.write, request: { params.command_id: $ulid() } }
  a write has no output:
    subject: bench
    fails: its output says what was applied, and at which revision
    rules:
      - on: mhs.resource.write
        when: $response.result.status = 'completed'
        response: { result.output: {} }
  a refused write is receipted under a class of its own:
    subject: bench
    fails: the receipt is one of the configure class
    rules:
      - { on: mhs.resource.write, response: { result.capability_id: cap.internal.write.v1 } }
  every refused write gives one reason:
    subject: bench
    fails: it gives the right reason
    rules:
      - { on: mhs.resource.write, response: { result.error.mhs_code: MHS.CAPABILITY.INPUT_INVALID } }
  a write passes an open interlock:
    subject: { reference: bench, device: 0, manifest: { "safety.interlocks[0].required_for": [cap.device.configure.v1] } }
    fails: an open interlock keeps the write from the driver
    really: { "safety.interlocks[0].required_for": [cap.actuation.pump.v1] }
