# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-002
name: every response says jsonrpc 2.0, and a request that does not is refused
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-002]
required: false

steps:
  - frame: { json: { jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} } }
    as: control
    assert:
      a request with jsonrpc 2.0 is served: $exists($control.json.result)
      the result says jsonrpc 2.0: ($control.json.jsonrpc ?? null) = '2.0'
  - for_each: [{}, { jsonrpc: "1.0" }, { jsonrpc: 2 }]
    each: version
    label: "{{ $json($version) }}"
    steps:
      - frame: { json: { jsonrpc?: $version.jsonrpc, id: $ulid(), method: mhs.devices.list, params: {} } }
        as: reply
        assert:
          the error says jsonrpc 2.0: ($reply.json.jsonrpc ?? null) = '2.0'
          it is refused as an invalid request: $step.reply.mhs_code = 'MHS.PROTOCOL.INVALID_REQUEST'
  - if: ($hello.limits.max_batch ?? 64) >= 2
    then:
      - frame: { json: [{ jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} }, { id: $ulid(), method: mhs.devices.list, params: {} }] }
        as: batch
        assert:
          in a batch too, each response says jsonrpc 2.0:
            none: $list($batch.json)[(jsonrpc ?? null) != '2.0']
          and the entry without it is refused:
            some: $list($batch.json)[(error.data.mhs_code ?? null) in ['MHS.PROTOCOL.INVALID_REQUEST', 'MHS.LIMIT.RATE_EXCEEDED']]

detail: a missing, an older and a numeric jsonrpc were refused
mhs_code: MHS.PROTOCOL.INVALID_REQUEST

catches:
  a missing jsonrpc is taken for 2.0:
    subject: conveyor
    fails: it is refused as an invalid request
    rules:
      - when: $type($request) = 'object' and $not($exists($request.jsonrpc))
        request: { jsonrpc: "2.0" }
  errors lack the member:
    subject: conveyor
    fails: the error says jsonrpc 2.0
    rules:
      - when: $exists($response.error)
        response: { jsonrpc: null }
  results lack the member:
    subject: conveyor
    fails: the result says jsonrpc 2.0
    rules:
      - on: mhs.devices.list
        when: $request.params = {}
        response: { jsonrpc: null }
  a sound request is refused as well:
    subject: conveyor
    fails: a request with jsonrpc 2.0 is served
    rules:
      - on: mhs.devices.list
        when: $request.params = {}
        request: { jsonrpc: "1.0" }
  the entries of a batch need no jsonrpc:
    subject: conveyor
    fails: and the entry without it is refused
    rules:
      - when: $type($request) = 'array'
        request: { "[1].jsonrpc": "2.0" }
  the responses of a batch lack the member:
    subject: conveyor
    fails: in a batch too, each response says jsonrpc 2.0
    rules:
      - when: $type($request) = 'array'
        response: { "[0].jsonrpc": null }
