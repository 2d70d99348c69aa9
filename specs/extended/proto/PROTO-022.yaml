# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-022
name: schema.get serves the schema in force with its digest, and refuses a ref that it cannot resolve
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-022]
required: false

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
          it admits an input that the manifest admits:
            when: $exists($binding.input)
            that: $checkValue($served.schema.input_schema, $binding.input).valid
          it refuses an input that the manifest refuses:
            # For a binding that states no fields, `spoiled` is what its class refuses.
            when: $exists($binding.spoiled) and $not($checkValue($binding.declared.input_schema ?? $binding.input_schema, $binding.spoiled).valid)
            that: $not($checkValue($served.schema.input_schema, $binding.spoiled).valid)
  - call: mhs.schema.get
    params: { ref: receipt.schema.json }
    as: shipped
    assert:
      the digest of a shipped schema recomputes: $shipped.digest = $digest($shipped.schema)
  - for_each: [cap.x.mhs-conformance.absent.v1, mhs-conformance-absent.schema.json, ../schema/receipt.schema.json]
    each: ref
    label: "{{ $ref }}"
    steps:
      - call: mhs.schema.get
        params: { ref: $ref }
        fails_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: refusal
        assert:
          the refusal names the ref: ($refusal.data.details.ref ?? null) = $ref

detail: "{{ $count($bindings) }} class document(s) and one shipped schema were served, and three refs refused"

catches:
  the digest is that of another document:
    subject: conveyor
    fails: the digest is that of the schema
    rules:
      - when: $exists($response.result.schema.input_schema)
        response: { result.digest: $digest($response.result.schema.input_schema) }
  a looser schema is served than the one in force:
    subject: conveyor
    fails: it refuses an input that the manifest refuses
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
