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
  - { call: mhs.mhs-conformance.absent, fails_with: [MHS.*], as: method }
  - { call: mhs.schema.get, params: { ref: mhs-conformance-absent.schema.json }, fails_with: [MHS.*], as: schema }
  - { read: { to: $primary, resource_id: mhs_conformance_absent }, fails_with: [MHS.*], as: resource }
  - { read: { to: $primary, session_id: $value('mhs_s_' & $ulid()) }, fails_with: [MHS.*], as: session }
  - { call: mhs.operations.get, params: { operation_id: $value('op_' & $ulid()) }, fails_with: [MHS.*], as: operation }

assertions:
  an unknown method is refused with status 200: $step.method.http_status = 200
  so is an unknown schema: $step.schema.http_status = 200
  so is an unknown resource: $step.resource.http_status = 200
  so is an unknown session: $step.session.http_status = 200
  so is an unknown operation: $step.operation.http_status = 200

detail: 5 kinds of error came with status 200

catches:
  an unknown method is a 404:
    subject: { reference: conveyor, transport: http }
    fails: an unknown method is refused with status 200
    rules:
      - when: $response.error.data.mhs_code = 'MHS.PROTOCOL.METHOD_NOT_FOUND'
        status: 404
  an unknown session is a 403:
    subject: { reference: conveyor, transport: http }
    fails: so is an unknown session
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.UNKNOWN'
        status: 403
