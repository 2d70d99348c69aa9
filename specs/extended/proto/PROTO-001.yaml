# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: PROTO-001
name: a frame that is not strict JSON is a parse error
level: CL1
group: base
sends: refusable
spec_ref: [PROTO-001]
required: false

let:
  opening: '{"jsonrpc":"2.0","id":"ID","method":"mhs.devices.list","params":{"x-mhs-conformance":'

steps:
  - frame: { text: "$replace($opening, 'ID', $ulid()) & '1}}'" }
    as: control
    assert:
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
          the HTTP status is 400:
            when: $run.transport = 'http' and $exists($defect.http_400)
            that: $reply.status = 400

detail: six malformed frames were refused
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
  a parse error comes with status 200:
    subject: { reference: conveyor, transport: http }
    fails: the HTTP status is 400
    rules:
      - { when: $response.error.code = -32700, status: 200 }
