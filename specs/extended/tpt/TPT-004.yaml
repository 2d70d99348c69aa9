# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-004
name: over stdio an empty line is ignored, and a malformed one is refused without harm to the next
about: runtime
level: CL1
group: base
sends: refusable
spec_ref: [TPT-004]
required: false

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  - frame: { text: "", silent: true }
    as: empty
    assert:
      an empty line gets no answer: $empty.text = ''
  # The last two are what a reader that waits for the rest of a message would join to the next line.
  - for_each: [not JSON, '{"jsonrpc":"2.0","id":1,', '{"jsonrpc":"2.0","id":"unclosed']
    each: line
    label: "{{ $line }}"
    steps:
      - { frame: { text: $line }, refusable: true, as: refusal }
      - { prepare: mhs.devices.list, as: request }
      - frame: { json: $request }
        as: next
        assert:
          a malformed line is a parse error: $step.refusal.mhs_code = 'MHS.PROTOCOL.PARSE_ERROR'
          the next line is answered as if nothing had happened: $next.json.id = $request.id and $exists($next.json.result)
  - frame: { json: { jsonrpc: "2.0", id: "two\nlines", method: mhs.devices.list, params: {} } }
    as: echo
  # U+2028 ends a line for some readers, and not in NDJSON.
  - frame: { json: { jsonrpc: "2.0", id: "5 \u00b5L\u2028", method: mhs.devices.list, params: {} } }
    as: unicode

assertions:
  a newline inside a string stays inside its line: $echo.json.id = 'two\nlines'
  a line is read and written as UTF-8: $unicode.json.id = '5 \u00b5L\u2028'

detail: an empty line was ignored; 3 malformed lines were refused, and the line after each was served

catches:
  an empty line is a parse error:
    subject: { reference: conveyor, transport: stdio }
    fails: an empty line gets no answer
    rules:
      - when: $text = ''
        request: { .: not JSON }
  a malformed line is dropped in silence:
    subject: { reference: conveyor, transport: stdio }
    fails: a malformed line is a parse error
    rules:
      - when: $text = 'not JSON'
        reply: ""
  the line after a malformed one is lost with it:
    subject: { reference: conveyor, transport: stdio }
    fails: the next line is answered as if nothing had happened
    rules:
      - when: $history[-1].response.error.data.mhs_code = 'MHS.PROTOCOL.PARSE_ERROR'
        request: { .: not JSON }
  an escaped newline is mangled:
    subject: { reference: conveyor, transport: stdio }
    fails: a newline inside a string stays inside its line
    rules:
      - when: $request.id = 'two\nlines'
        response: { id: two }
  stdin is read as Latin-1:
    subject: { reference: conveyor, transport: stdio }
    fails: a line is read and written as UTF-8
    rules:
      - when: $contains($text, '\u00b5')
        response: { id: "5 \u00c2\u00b5L" }
