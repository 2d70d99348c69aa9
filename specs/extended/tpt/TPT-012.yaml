# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-012
name: a method's error comes with HTTP status 200
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-012]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { prepare: mhs.resource.read, to: $primary, params: { resource_id: $primary.resource }, as: sound }
  - for_each:
      - { what: an unknown method, request: "$set($sound, 'method', 'mhs.mhs-conformance.absent')" }
      - { what: an unknown resource, request: "$set($sound, 'params.resource_id', 'mhs_conformance_absent')" }
      - { what: an unknown session, request: "$set($sound, 'params.session_id', 'mhs_s_' & $ulid())" }
      - { what: no deadline, request: "$unset($sound, 'params.deadline_ms')" }
      - { what: a parameter of the wrong type, request: "$set($sound, 'params.resource_id', [])" }
      - what: an unknown schema
        request: { <<: &envelope { jsonrpc: "2.0", id: $ulid() }, method: mhs.schema.get, params: { ref: absent.schema.json } }
      - what: an unknown device
        request: { <<: *envelope, method: mhs.devices.get, params: { device_id: $value($primary.device_id & '-absent') } }
    each: fault
    label: "{{ $fault.what }}"
    steps:
      - frame: { json: $fault.request }
        as: answer
        assert:
          the status is 200: $answer.status = 200
    gives: $exists($answer.json.error)
    as: refused

assertions:
  an error comes as a JSON-RPC error object: $refused[0]

detail: "{{ $count($refused[$]) }} kinds of error came with status 200"

catches:
  an unknown method is a 404:
    subject: { reference: conveyor, transport: http }
    fails: the status is 200
    rules:
      - when: $response.error.data.mhs_code = 'MHS.PROTOCOL.METHOD_NOT_FOUND'
        status: 404
  an unknown session is a 403:
    subject: { reference: conveyor, transport: http }
    fails: the status is 200
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.UNKNOWN'
        status: 403
  invalid parameters are a 400:
    subject: { reference: conveyor, transport: http }
    fails: the status is 200
    rules:
      - when: $response.error.code = -32602
        status: 400
  status 200 comes with a result, whatever happened:
    subject: { reference: conveyor, transport: http }
    fails: an error comes as a JSON-RPC error object
    rules:
      - when: $exists($response.error)
        response: { error: null, result: { ok: false } }
