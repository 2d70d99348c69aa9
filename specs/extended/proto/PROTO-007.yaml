# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-007
name: a batch gets one response for each request, and an empty batch is refused
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-007]
required: false

let:
  listing: { jsonrpc: "2.0", method: mhs.devices.list, params: {} }
  ids: { served: $ulid(), refused: $ulid(), alone: $ulid() }

needs:
  room for three messages in a batch: ($hello.limits.max_batch ?? 64) >= 3

steps:
  - { use: rested_for, with: { requests: 3 } }
  - frame:
      json:
        - $set($listing, 'id', $ids.served)
        - $listing
        - { jsonrpc: "2.0", id: $ids.refused, method: mhs.mhs-conformance.absent, params: {} }
    as: mixed
  - { use: unthrottled, with: { reply: $mixed } }
  - assert:
      the reply to a batch is an array: $type($mixed.json ?? null) = 'array'
  - assert:
      the two requests have a response each, and the notification none: >-
        $count($mixed.json) = 2 and $missing([$ids.served, $ids.refused], $list($mixed.json.(id ?? null))) = []
  - assert:
      each response is that of its request: >-
        $exists($mixed.json[id = $ids.served].result.devices) and $exists($mixed.json[id = $ids.refused].error)
  - frame: { json: ["$set($listing, 'id', $ids.alone)"] }
    as: one
    assert:
      a batch of one gets an array of one: $type($one.json ?? null) = 'array' and $list($one.json.id) = [$ids.alone]
  - frame: { json: [$listing], silent: true }
    as: unasked
    assert:
      # JSON-RPC 2.0, section 6, which PROTO-001 adopts.
      a batch of notifications gets nothing, not even an empty array: $trim($unasked.text) = ''
  - frame: { json: [] }
    as: empty
    assert:
      an empty batch is an invalid request: $step.empty.mhs_code = 'MHS.PROTOCOL.INVALID_REQUEST'

detail: batches of three, one and no messages were answered as they must be

catches:
  only the first request of a batch is served:
    subject: conveyor
    fails: the two requests have a response each, and the notification none
    rules:
      - when: $type($request) = 'array' and $count($request) = 3
        request: { .: "$list($request[0])" }
  a batch of one is unwrapped:
    subject: conveyor
    fails: a batch of one gets an array of one
    rules:
      - when: $type($request) = 'array' and $count($request) = 1
        request: { .: "$request[0]" }
  a batch of notifications gets an empty array:
    subject: conveyor
    fails: a batch of notifications gets nothing, not even an empty array
    rules:
      - { when: "$type($request) = 'array' and $count($request) = 1 and $not($exists($request[0].id))", reply: [] }
  an empty batch gets an empty array:
    subject: conveyor
    fails: an empty batch is an invalid request
    rules:
      - { when: "$text = '[]'", reply: [] }
  the responses of a batch change places:
    subject: conveyor
    fails: each response is that of its request
    rules:
      - when: $type($request) = 'array' and $count($request) = 3
        response: { "[0].id": "$response[1].id", "[1].id": "$response[0].id" }
  batches are not served:
    subject: conveyor
    fails: the reply to a batch is an array
    rules:
      - when: $type($request) = 'array'
        request: { .: [] }
