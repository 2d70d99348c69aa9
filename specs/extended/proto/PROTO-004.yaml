# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-004
name: a string or integer id comes back exactly, and any other id is refused
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-004]
required: false

steps:
  - for_each:
      - { id: 0, method: mhs.devices.list }
      - { id: -4001, method: mhs.devices.list }
      - { id: 9007199254740991, method: mhs.devices.list }
      - { id: "4002", method: mhs.devices.list }
      - { id: " Größe 4003 ", method: mhs.devices.list }
      - { id: 4004, method: mhs.mhs-conformance.absent }
      - { id: "4005", method: mhs.mhs-conformance.absent }
    each: asked
    label: "{{ $json($asked.id) }}"
    steps:
      - frame: { json: { jsonrpc: "2.0", id: $asked.id, method: $asked.method, params: {} } }
        as: reply
        assert:
          the response has that very id: $json($reply.json.id ?? null) = $json($asked.id)
          the id is not held against the request: $step.reply.mhs_code != 'MHS.PROTOCOL.INVALID_REQUEST'
  - for_each: [true, { number: 4007 }]
    each: id
    label: "{{ $json($id) }}"
    steps:
      - frame: { json: { jsonrpc: "2.0", id: $id, method: mhs.devices.list, params: {} } }
        as: reply
        assert:
          an id that is neither string nor number is refused: $step.reply.mhs_code = 'MHS.PROTOCOL.INVALID_REQUEST'
  - frame: { json: { jsonrpc: "2.0", id: 4006.5, method: mhs.devices.list, params: {} } }
    as: fraction
    assert:
      # JSON-RPC allows it, and the standard forbids it only to the client.
      an id with a fraction is refused: { that: $step.fraction.outcome = 'error', else: warn }

detail: seven ids were echoed, in results and in errors, and three were refused

catches:
  an integer id comes back as a string:
    subject: conveyor
    fails: the response has that very id
    rules:
      - when: $isInteger($request.id)
        response: { id: $string($request.id) }
  errors lose the id:
    subject: conveyor
    fails: the response has that very id
    rules:
      - when: $exists($response.error)
        response: { id: $value(null) }
  an id with a fraction is served:
    subject: conveyor
    fails: an id with a fraction is refused
    rules:
      - when: $json($request.id) = '4006.5'
        request: { id: 4006 }
  any value will do for an id:
    subject: conveyor
    fails: an id that is neither string nor number is refused
    rules:
      - when: $type($request.id) = 'boolean'
        request: { id: 4008 }
  an id of 0 is taken for a missing one:
    subject: conveyor
    fails: the id is not held against the request
    rules:
      - when: $json($request.id) = '0'
        request: { jsonrpc: "1.0" }
