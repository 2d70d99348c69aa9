# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-001
name: a frame that is not strict JSON is a parse error, and responses have the form of JSON-RPC 2.0
about: runtime
level: CL1
group: base
sends: refusable
spec_ref: [PROTO-001, CORE-183]
required: false

let:
  opening: '{"jsonrpc":"2.0","id":"ID","method":"mhs.devices.list","params":{"x-mhs-conformance":'

steps:
  - frame: { text: "$replace($opening, 'ID', $ulid()) & '1}}'" }
    as: control
    assert:
      a reply is one JSON value, with no byte order mark: $exists($control.json) and $not($startsWith($control.text, '\uFEFF'))
      the frame is read when its value is a plain number: $step.control.mhs_code != 'MHS.PROTOCOL.PARSE_ERROR'
  - for_each:
      - { what: NaN, ending: "NaN}}", http_400: true }
      - { what: Infinity, ending: "Infinity}}", http_400: true }
      - { what: -Infinity, ending: "-Infinity}}", http_400: true }
      - { what: a number that overflows, ending: "1e999}}" }
      - { what: a frame that is cut short, ending: "1}" }
      - { what: text after the message, ending: "1}} 1" }
    each: defect
    label: "{{ $defect.what }}"
    steps:
      - frame: { text: "$replace($opening, 'ID', $ulid()) & $defect.ending" }
        refusable: true
        as: reply
        assert:
          it is refused as a parse error: $step.reply.mhs_code = 'MHS.PROTOCOL.PARSE_ERROR'
          the refusal has an id, if only null, and the integer of a parse error: $exists($reply.json.id) and $reply.json.error.code = -32700
          the HTTP status is 400:
            when: $run.transport = 'http' and $exists($defect.http_400)
            that: $reply.status = 400
  - { prepare: mhs.devices.list, as: served }
  - { prepare: mhs.mhs-conformance.absent, as: unknown }
  - { frame: { json: $unknown }, as: refusal }
  - { frame: { json: [$served, "$set($unknown, 'id', $ulid())"] }, as: batch }
  - for_each: $append([$control.json, $refusal.json], $batch.json)
    each: response
    steps:
      - assert:
          a response has a result or an error, and not the other even as null: $exists($response.result) != $exists($response.error)
          an error has an integer code and a message:
            when: ($response.error ?? null) != null
            that: $isInteger($response.error.code ?? null) and $type($response.error.message ?? null) = 'string'

detail: six malformed frames were refused, and results and errors were well formed
mhs_code: MHS.PROTOCOL.PARSE_ERROR

catches:
  NaN is read as a number:
    subject: conveyor
    fails: it is refused as a parse error
    rules:
      - when: $contains($text, 'NaN')
        request: { .: "$replace($text, 'NaN', '0')" }
  what follows the message is ignored:
    subject: { reference: conveyor, transport: stdio }
    fails: it is refused as a parse error
    rules:
      - when: $endsWith($text, '}} 1')
        request: { .: "$replace($text, '}} 1', '}}')" }
  a result in a batch comes with a null error:
    subject: conveyor
    fails: a response has a result or an error, and not the other even as null
    rules:
      - when: $type($request) = 'array'
        response: { "[0].error": $value(null) }
  an unknown method gets a null result beside its error:
    subject: conveyor
    fails: a response has a result or an error, and not the other even as null
    rules:
      - on: mhs.mhs-conformance.absent
        response: { result: $value(null) }
  an error's code is its name:
    subject: conveyor
    fails: an error has an integer code and a message
    rules:
      - on: mhs.mhs-conformance.absent
        response: { error.code: METHOD_NOT_FOUND }
  a parse error comes with status 200:
    subject: { reference: conveyor, transport: http }
    fails: the HTTP status is 400
    rules:
      - { when: $response.error.code = -32700, status: 200 }
  replies begin with a byte order mark:
    subject: conveyor
    fails: a reply is one JSON value, with no byte order mark
    rules:
      - when: $request.params.`x-mhs-conformance` = 1
        reply: $value('\uFEFF' & $json({'jsonrpc':'2.0','id':$request.id,'result':{'devices':[]}}))
  a parse error comes without an id:
    subject: conveyor
    fails: the refusal has an id, if only null, and the integer of a parse error
    rules:
      - { when: $response.error.code = -32700, response: { id: null } }
  every frame with a parameter of its own is a parse error:
    subject: conveyor
    fails: the frame is read when its value is a plain number
    rules:
      - when: $request.params.`x-mhs-conformance` = 1
        request: { .: "$value('{')" }
