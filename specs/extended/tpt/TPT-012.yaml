# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-012
name: a method's error or a rejected receipt comes with HTTP status 200
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [TPT-012]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { prepare: mhs.resource.read, to: $primary, params: { resource_id: $primary.resource }, as: sound }
  - prepare: mhs.command
    to: $primary
    params: { capability_id: cap.mhs-conformance.absent.v1, input: {} }
    as: command
  - for_each:
      - { what: an unknown method, request: "$set($sound, 'method', 'mhs.mhs-conformance.absent')" }
      - { what: an unknown resource, request: "$set($sound, 'params.resource_id', 'mhs_conformance_absent')" }
      - { what: an unknown session, request: "$set($sound, 'params.session_id', 'mhs_s_' & $ulid())" }
      - { what: no deadline, request: "$unset($sound, 'params.deadline_ms')" }
      - what: an unknown device
        request:
          { jsonrpc: "2.0", method: mhs.devices.get, params: { device_id: $value($primary.device_id & '-absent') } }
      - { what: a command in an unknown session, request: "$set($command, 'params.session_id', 'mhs_s_' & $ulid())" }
    each: fault
    label: "{{ $fault.what }}"
    steps:
      - frame: { json: "$set($fault.request, 'id', $ulid())" }
        as: answer
        assert:
          the status is 200: $answer.status = 200
          an error comes as a JSON-RPC error object: $exists($answer.json.error)
  - { frame: { json: $command }, as: rejection }

assertions:
  a rejected command has status 200 too: $rejection.status = 200

detail: 6 kinds of error and a rejected command came with status 200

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
  a rejected receipt is a 422:
    subject: { reference: conveyor, transport: http }
    fails: a rejected command has status 200 too
    rules:
      - when: $response.result.status = 'rejected'
        status: 422
