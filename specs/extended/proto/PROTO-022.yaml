# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-022
name: schema.get serves the schema in force with its digest, and refuses a ref that it cannot resolve
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-022, CORE-185]
required: false

let:
  unbound: $missing(['cap.sample.centrifuge.v1', 'cap.motion.mobile_base.v1'], $list($bindings.capability_id))
  unresolvable:
    - cap.x.mhs-conformance.absent.v1
    - mhs-conformance-absent.schema.json
    # These two exist, for an endpoint that joins the ref to its schema folder.
    - ./receipt.schema.json
    - x/../receipt.schema.json
    - ../schema/receipt.schema.json
    - ~/receipt.schema.json
    - C:/receipt.schema.json
    - /mhs-conformance-absent/receipt.schema.json
    - file:///mhs-conformance-absent/receipt.schema.json

steps:
  - for_each: $bindings
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - call: mhs.schema.get
        to: $binding
        params: { ref: $binding.capability_id, resource: $binding.resource }
        as: served
        assert:
          the digest is that of the schema: $served.digest = $digest($served.schema)
          it is the document of that class: $served.schema.capability_id = $binding.capability_id
      - let: { declared: $binding.declared.input_schema ?? $binding.input_schema }
      # A schema that mhs-run cannot use refuses everything.
      - if: >-
          $exists($binding.input) and $checkValue($declared, $binding.input).valid
          and $not($exists($checkValue($served.schema.input_schema, $binding.input).unusable))
        then:
          - use: inputs_refused_by
            with: { schema: $declared, valid: $binding.input }
            as: invalid
            assert:
              it admits an input that the manifest admits: $checkValue($served.schema.input_schema, $binding.input).valid
              it refuses each input that the manifest refuses:
                none: $invalid[$checkValue($served.schema.input_schema, $).valid]
  - call: mhs.schema.get
    params: { ref: receipt.schema.json }
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
    as: shipped
    assert:
      # The text does not say which schemas an endpoint has to ship.
      the schema of a receipt is served: { that: $step.shipped.outcome != 'error', else: warn }
  - when: $step.shipped.outcome != 'error'
    assert:
      the digest of a shipped schema recomputes: $shipped.digest = $digest($shipped.schema)
      it is the schema that was asked for: $missing(['receipt_id', 'status'], $shipped.schema.required ?? []) = []
  - for_each: $append($unresolvable, $unbound)
    each: ref
    label: "{{ $ref }}"
    steps:
      - call: mhs.schema.get
        params: { ref: $ref }
        fails_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: refusal
        assert:
          # A path may come back redacted (PROTO-042).
          the refusal names the ref: ($refusal.data.details.ref ?? null) != null

detail: "{{ $count($bindings) }} class document(s) and one shipped schema were served, and paths, a URL and unbound classes refused"

catches:
  the digest is that of another document:
    subject: conveyor
    fails: the digest is that of the schema
    rules:
      - when: $exists($response.result.schema.input_schema)
        response: { result.digest: $digest($response.result.schema.input_schema) }
  a looser schema is served than the one in force:
    subject: conveyor
    fails: it refuses each input that the manifest refuses
    rules:
      - when: $exists($response.result.schema.input_schema)
        response:
          result.schema.input_schema: {}
          result.digest: $digest($set($response.result.schema, 'input_schema', {}))
  an unknown ref gets an empty schema:
    subject: conveyor
    fails: mhs.schema.get is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - on: mhs.schema.get
        when: $exists($response.error)
        response: { error: null, result: { schema: {}, digest: "$digest({})" } }
  a path is followed:
    subject: conveyor
    fails: mhs.schema.get is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - when: $startsWith($request.params.ref, '../')
        request: { params.ref: receipt.schema.json }
  the ref is joined to the schema folder:
    subject: conveyor
    fails: mhs.schema.get is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - when: $request.params.ref in ['./receipt.schema.json', 'x/../receipt.schema.json']
        request: { params.ref: receipt.schema.json }
  the schema is served without its bounds:
    subject: conveyor
    fails: it refuses each input that the manifest refuses
    rules:
      - when: $exists($response.result.schema.input_schema.properties.ticks.maximum)
        response:
          result.schema.input_schema.properties.ticks.maximum: null
          result.digest: $digest($unset($response.result.schema, 'input_schema.properties.ticks.maximum'))
  a stricter schema is served than the one in force:
    subject: conveyor
    fails: it admits an input that the manifest admits
    rules:
      - when: $exists($response.result.schema.input_schema)
        response:
          result.schema.input_schema.required: [comment]
          result.digest: $digest($set($response.result.schema, 'input_schema.required', ['comment']))
  a class that is not bound is served:
    subject: conveyor
    fails: mhs.schema.get is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - when: $request.params.ref = 'cap.sample.centrifuge.v1'
        request: { params.ref: cap.world.step.v1 }
  the refusal does not say what was asked for:
    subject: conveyor
    fails: the refusal names the ref
    rules:
      - on: mhs.schema.get
        when: $exists($response.error)
        response: { error.data.details: null }
  a shipped schema is an empty one:
    subject: conveyor
    fails: it is the schema that was asked for
    rules:
      - when: $request.params.ref = 'receipt.schema.json'
        response: { result.schema: {}, result.digest: "$digest({})" }
  one class is served for all:
    subject: conveyor
    fails: it is the document of that class
    rules:
      - when: $startsWith($request.params.ref, 'cap.')
        request: { params: { ref: cap.world.step.v1 } }
  a shipped schema has the digest of its file:
    subject: conveyor
    fails: the digest of a shipped schema recomputes
    rules:
      - when: $request.params.ref = 'receipt.schema.json'
        response: { result.digest: $digest($json($response.result.schema)) }
  no schema is shipped:
    subject: conveyor
    fails: the schema of a receipt is served
    rules:
      - when: $request.params.ref = 'receipt.schema.json'
        request: { params.ref: absent.schema.json }
