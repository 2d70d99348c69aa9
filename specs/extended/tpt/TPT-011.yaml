# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-011
name: the RPC route takes only a POST of JSON
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-011, CORE-182]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { prepare: mhs.devices.list, as: request }
  - frame: { json: $request, headers: { content-type: application/json; charset=utf-8 } }
    as: served
    assert:
      a content type may have parameters: $served.status = 200 and $exists($served.json.result)
  # All but the last are what a web page can send to another origin without asking first.
  - for_each:
      [null, "", text/plain, 'text/plain; x="application/json"', application/x-www-form-urlencoded, multipart/form-data,
       application/json-seq]
    each: content_type
    label: content type {{ $json($content_type) }}
    steps:
      - frame: { json: $request, headers: { content-type: $content_type } }
        as: refusal
        assert:
          it is refused with 415: $refusal.status = 415
          the body says that the request is invalid: >-
            ($refusal.json.error.data.mhs_code ?? $refusal.json.data.mhs_code ?? null) = 'MHS.PROTOCOL.INVALID_REQUEST'
          # It may close all the same, or the header may be a proxy's.
          the refusal does not offer to keep the connection:
            that: $lowercase($refusal.headers.connection ?? '') != 'keep-alive'
            else: warn
  - { frame: { method: GET }, as: bare }
  - { frame: { method: GET, json: $request }, as: laden }

assertions:
  a GET is refused with 405: $bare.status = 405
  a GET runs no method, though it carries one: $laden.status = 405 and $not($exists($laden.json.result))

detail: 7 other content types were refused with 415, and GET with 405

catches:
  plain text is taken for JSON:
    subject: { reference: conveyor, transport: http }
    fails: it is refused with 415
    rules:
      - when: $lookup($http.headers, 'content-type') = 'text/plain'
        request_http: {}
  any type that begins like JSON will do:
    subject: { reference: conveyor, transport: http }
    fails: it is refused with 415
    rules:
      - when: $startsWith($lookup($http.headers, 'content-type'), 'application/json')
        request_http: {}
  the content type must match to the letter:
    subject: { reference: conveyor, transport: http }
    fails: a content type may have parameters
    rules:
      - when: $contains($lookup($http.headers, 'content-type'), ';')
        request_http: { headers: { content-type: text/plain } }
  the body of a GET is run:
    subject: { reference: conveyor, transport: http }
    fails: a GET runs no method, though it carries one
    rules:
      - when: $http.method = 'GET' and $text != ''
        request_http: { method: POST }
  a GET finds no such path:
    subject: { reference: conveyor, transport: http }
    fails: a GET is refused with 405
    rules:
      - when: $http.method = 'GET' and $http.path = '/mhs/v1/rpc'
        status: 404
  the code is only in the message:
    subject: { reference: conveyor, transport: http }
    fails: the body says that the request is invalid
    rules:
      - when: $lookup($http.headers, 'content-type') = 'text/plain'
        response: { .: { error: { message: MHS.PROTOCOL.INVALID_REQUEST } } }
  the connection outlives a refusal:
    subject: { reference: conveyor, transport: http }
    fails: the refusal does not offer to keep the connection
    rules:
      - when: $lookup($http.headers, 'content-type') = 'text/plain'
        headers: { connection: keep-alive }
