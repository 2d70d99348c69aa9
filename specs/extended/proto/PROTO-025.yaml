# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-025
name: a write is checked like a command, and may name no unknown or read-only field
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-025, PROTO-025a, CORE-022]
required: false

let:
  # Under such a schema a made-up name may be a known field.
  any_name: '"patternProperties"|"additionalProperties":(\{|true)'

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
          schema: $writer.device.resources[resource_id = $writer.resource].(state_schema ?? {})
          fields: $schema.properties ?? {}
          beyond?: $limitProbes($writer).probes[kind != 'allowed' or inside_schema][0]
          other?: $bindings[device_id = $writer.device_id and capability_id != $writer.capability_id and $not(stop or safe_state or hook)][0]
      - when: "$not($matches($json($merge([$schema, { 'properties': {} }])), $any_name))"
        use: write_refused
        with: { to: $writer, params: { patch: "$set($writer.input, 'mhs_conformance_absent', 1)" }, code: MHS.RESOURCE.FIELD_UNKNOWN }
      - if: $not($writer.hardware)
        then:
          - { use: state_places, with: { schema: $schema }, as: places }
          - let:
              patterns: $list($keys($schema.patternProperties ?? {})[($lookup($schema.patternProperties, $).readOnly ?? false) = true])
              matching: $list($patterns.($pattern := $; $list($keys($current.state)[$matches($, '^\\w+$') and $matches($, $pattern)])))
          - for_each: $append($places.read_only, $matching)
            may_be_empty: true
            each: field
            label: "{{ $field }}"
            steps:
              - let:
                  # The patch may lack what an inner object requires, or make up a value that the state does not show.
                  plain: $matches($field, '^\\w+$') and $exists($at($current.state, $field))
                  also: "$plain ? [] : ['MHS.CAPABILITY.INPUT_INVALID']"
              - use: write_refused
                with:
                  to: $writer
                  params: { patch: "$merge([$writer.input, $set({}, $field, $at($current.state, $field) ?? 0)])" }
                  code: $append(['MHS.RESOURCE.NOT_WRITABLE'], $also)
                as: refusal
                assert:
                  the refusal names the read-only field:
                    when: $plain
                    some: $refusal.error.details.fields[$contains($json($), $field)]
          - for_each: $keys($writer.input)[$type($lookup($fields, $).type ?? null) = 'string']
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
          - for_each: $keys($fields)[$exists($lookup($fields, $).enum) or $exists($lookup($fields, $).maximum)]
            may_be_empty: true
            each: field
            label: "{{ $field }} outside its schema"
            steps:
              - let: { outside: "$lookup($fields, $field).($exists(enum) ? 'mhs-conformance' : maximum + $abs(maximum) + 1)" }
              - when: $not($field in $append($places.read_only, $matching))
                use: write_refused
                with:
                  to: $writer
                  params: { patch: "$merge([$writer.input, { $field: $outside }])" }
                  # A limit on the field is checked before the schema's bounds (CORE-045).
                  code: [MHS.CAPABILITY.INPUT_INVALID, MHS.SAFETY.ENVELOPE_VIOLATION, MHS.SAFETY.LIMITS_UNSET]
          - for_each: $places.objects
            may_be_empty: true
            each: field
            label: "inside {{ $field }}"
            steps:
              # All that may speak of the field: its own schema, and whatever stands beside the top properties.
              - let: { about: "$json($merge([$schema, { 'properties': $lookup($fields, $split($field, /\\W/)[0]) ?? {} }]))" }
              - when: $not($matches($about, $any_name))
                use: write_refused
                with:
                  to: $writer
                  params: { patch: "$set({}, $field & '.mhs_conformance_absent', 1)" }
                  code: >-
                    $append(['MHS.RESOURCE.FIELD_UNKNOWN'], $matches($about, '"required"|"minItems"|Of"') ? ['MHS.CAPABILITY.INPUT_INVALID'] : [])
          - when: $exists($other)
            call: mhs.resource.write
            to: $writer
            params: { resource_id: $writer.resource, patch: $writer.input, capability_id: $other.capability_id }
            refusable: true
            may_fail_with: [MHS.RESOURCE.NOT_WRITABLE, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.PROTOCOL.METHOD_NOT_FOUND]
            as: named
            assert:
              a write that names another class gets a JSON-RPC error: $step.named.outcome = 'error'
              it is refused for naming that class:
                when: $step.named.mhs_code = 'MHS.RESOURCE.NOT_WRITABLE'
                that: ($named.data.details.reason ?? null) = 'write_class_not_configure'
      - when: $exists($beyond)
        use: write_refused
        with: { to: $writer, params: { patch: $beyond.input }, code: MHS.SAFETY.ENVELOPE_VIOLATION }
      - if: $writer.gated
        then:
          - use: write_refused
            with: { to: $writer, params: { patch: $writer.input }, code: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED] }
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
            as: answer
          - when: $answer.status in ['accepted', 'running', 'unknown'] and $exists($answer.operation_id)
            use: ended
            with: { of: $writer, operation_id: $answer.operation_id }
            as: later
          - let: { receipt: $later ?? $answer }
          - { use: device_was_able, with: { receipt: $receipt } }
          - needs:
              a write that ends within five seconds:
                that: $not($receipt.status in ['accepted', 'running', 'unknown'])
                remedy: give {{ $writer.resource }} a quicker valid patch in --fixtures
          - assert:
              a valid write is carried out: $receipt.status = 'completed'
          - call: mhs.resource.write
            to: $writer
            params: $step.answer.params
            as: again
            assert:
              its receipt binds the patch as the input: $receipt.input_digest = $inputDigest($writer, $writer.input)
              its output says what was applied, and at which revision: >-
                $type($receipt.output.applied ?? null) = 'object' and $exists($receipt.output.revision)
              that revision is the one after the write: ($receipt.output.revision ?? null) = $receipt.state_revision_after
              a write that is sent again is replayed: ($again.replayed ?? false) and $again.receipt_id = $receipt.receipt_id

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
  a read-only mark under allOf is overlooked:
    subject:
      reference: bench
      device: 0
      manifest: { resources.heater.state_schema.properties.rated_power: { type: number, x-mhs-unit: W, allOf: [{ readOnly: true }] } }
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.rated_power)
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
  the refusal names another field:
    subject: bench
    fails: the refusal names the read-only field
    rules:
      - when: $response.result.error.mhs_code = 'MHS.RESOURCE.NOT_WRITABLE'
        response: { result.error.details.fields: [other] }
  a write is refused unless it expects a revision:
    subject: bench
    fails: a valid write is carried out
    rules:
      - on: mhs.resource.write
        when: $not($exists($request.params.expected_revision))
        request: { params.expected_revision: 1000 }
  the digest of a write covers the patch alone:
    subject: bench
    fails: its receipt binds the patch as the input
    rules:
      - { on: mhs.resource.write, when: $exists($response.result), response: { result.input_digest: $digest($request.params.patch) } }
  the output has the revision from before the write:
    subject: bench
    fails: that revision is the one after the write
    rules:
      - on: mhs.resource.write
        when: $response.result.status = 'completed'
        response: { result.output.revision: $response.result.state_revision_after - 1 }
  a read-only mark behind a reference is overlooked:
    subject: &referring
      reference: bench
      device: 0
      manifest:
        resources.heater.state_schema.properties.zones: { type: array, items: { $ref: "#/definitions/zone" } }
        resources.heater.state_schema.definitions:
          zone: { type: object, properties: { auto: { type: boolean }, locked: { $ref: "#/definitions/fixed" } } }
          fixed: { type: boolean, readOnly: true }
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.zones.locked)
        request: { params.patch: { fan: false } }
  an unknown field in the item of a list is passed over:
    subject: *referring
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.zones.mhs_conformance_absent)
        request: { params.patch: { fan: false } }
  a read-only mark under a pattern is overlooked:
    subject:
      reference: bench
      device: 0
      manifest:
        resources.heater.state_schema.properties.rated_power.readOnly: null
        resources.heater.state_schema.patternProperties: { ^rated_: { readOnly: true } }
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.rated_power)
        request: { params.patch: { fan: false } }
  a write ignores the class that it names:
    subject: bench
    fails: a write that names another class gets a JSON-RPC error
    rules:
      - { on: mhs.resource.write, request: { params.capability_id: null } }
  a write that names another class is told that there is no configure binding:
    subject: bench
    fails: it is refused for naming that class
    rules:
      - { on: mhs.resource.write, when: $exists($response.error), response: { error.data.details.reason: configure_unbound } }
  only the types of a patch are checked:
    subject:
      reference: bench
      device: 0
      manifest: { resources.heater.state_schema.properties.gain: { type: number, x-mhs-unit: "1", maximum: 5 } }
    fails: the write is rejected
    rules:
      - when: $exists($request.params.patch.gain) and $json($request.params.patch.gain) = '11'
        request: { params.patch: { fan: false } }
