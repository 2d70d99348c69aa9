# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-015
name: the RPC route answers a batch with a list, and an empty one with 400
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-015]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { prepare: mhs.devices.list, as: alone }
  - { frame: { json: [$alone] }, as: lone }
  - frame: { json: [] }
    as: empty
    assert:
      a batch of one is answered with a list of one: >-
        $lone.status = 200 and $type($lone.json) = 'array' and $count($lone.json) = 1
      an empty batch is refused with 400: $empty.status = 400
      it is called an invalid request: $step.empty.mhs_code = 'MHS.PROTOCOL.INVALID_REQUEST'
  - needs:
      room for two requests in a batch: ($hello.limits.max_batch ?? 2) >= 2
  - { prepare: mhs.devices.list, as: sound }
  - { prepare: mhs.mhs-conformance.absent, as: unknown }
  - frame: { json: [$sound, $unknown] }
    as: batch
    assert:
      a batch is accepted, though one of its requests fails: $batch.status = 200
      the answer is a list of 2: $type($batch.json) = 'array' and $count($batch.json) = 2

assertions:
  each request has its own response: >-
    $exists($batch.json[id = $sound.id].result) and $exists($batch.json[id = $unknown.id].error)

detail: batches of 1 and 2 were answered, and an empty one refused with 400

catches:
  a lone response is taken out of its list:
    subject: { reference: conveyor, transport: http }
    fails: a batch of one is answered with a list of one
    rules:
      - when: $type($request) = 'array' and $count($request) = 1
        request: { .: "$request[0]" }
  only the first request of a batch is served:
    subject: { reference: conveyor, transport: http }
    fails: the answer is a list of 2
    rules:
      - when: $type($request) = 'array' and $count($request) > 1
        request: { .: "$request[0]" }
  an empty batch is refused with status 200:
    subject: { reference: conveyor, transport: http }
    fails: an empty batch is refused with 400
    rules:
      - when: $text = '[]'
        status: 200
  a batch with a failing request is a 400:
    subject: { reference: conveyor, transport: http }
    fails: a batch is accepted, though one of its requests fails
    rules:
      - when: $type($request) = 'array' and $count($request) > 1
        status: 400
  the responses have lost their ids:
    subject: { reference: conveyor, transport: http }
    fails: each request has its own response
    rules:
      - when: $type($request) = 'array' and $count($request) > 1
        response: { .: "$response.$set($, 'id', null)" }
  an empty batch is called a parse error:
    subject: { reference: conveyor, transport: http }
    fails: it is called an invalid request
    rules:
      - when: $text = '[]'
        response: { error.data.mhs_code: MHS.PROTOCOL.PARSE_ERROR }
