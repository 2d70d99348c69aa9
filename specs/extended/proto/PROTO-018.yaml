# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-018
name: hello carries the not-certified notice, and claims no feature that is missing
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-018, CORE-003]
required: false

let:
  made_up: x-mhs-conformance-absent

steps:
  - assert:
      the features hold the notice: $value('MHS.SAFETY.NOT_CERTIFIED' in $hello.features)
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: ["1.0"], features: [$made_up] }
    may_fail_with: [MHS.PROTOCOL.UNSUPPORTED_FEATURE]
    as: greeting
    assert:
      a feature is not claimed just because the client names it: $not($made_up in ($greeting.features ?? []))
  - if: $value('batch' in $hello.features)
    then:
      - { use: rested_for, with: { requests: 1 } }
      - frame: { json: [{ jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} }] }
        as: batch
      - use: unthrottled
        with: { reply: $batch }
        assert:
          batches are served, as claimed: $type($batch.json ?? null) = 'array' and $exists($batch.json[0].result)
  - if: $value('replay.seek' in $hello.features) and $exists($bindings[mode = 'replay'])
    then:
      - { use: replay_binding, as: replayed }
      - { use: recorded_frames, with: { of: $replayed } }
  - if: $run.transport = 'http' and 'sse' in $hello.features
    then:
      - { open_session: $primary, as: session }
      - { use: subscribed, with: { to: $primary, session_id: $session.session_id } }

detail: "the features are {{ $hello.features }}"

catches:
  the notice is missing:
    subject: conveyor
    fails: the features hold the notice
    rules:
      - on: mhs.hello
        response: { result.features: [batch] }
  the client's features are echoed:
    subject: conveyor
    fails: a feature is not claimed just because the client names it
    rules:
      - on: mhs.hello
        response: { result.features: "$append($response.result.features, $request.params.features)" }
  batch is claimed and refused:
    subject: conveyor
    fails: batches are served, as claimed
    rules:
      - when: $type($request) = 'array'
        request: { .: [] }
  sse is claimed and not served:
    subject: { reference: conveyor, transport: http }
    fails: the event stream opens
    rules:
      - when: $http.method = 'GET'
        request_http: { path: /mhs/v1/absent }
  replay.seek is claimed, and the revision ignored:
    subject: replay
    fails: a seek is answered with the revision that was sought
    rules:
      - when: $exists($request.params.filter)
        request: { params.filter: null }
