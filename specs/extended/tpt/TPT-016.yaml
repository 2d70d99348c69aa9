# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-016
name: an SSE frame is named mhs.event, and its id is the subscription and the sequence number
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [TPT-016, CORE-184]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { use: live_feed, as: feed }
  # With one subscription, an id that is kept for the whole stream would look right.
  - call: mhs.subscribe
    params:
      session_id: $feed.session_id
      streams: [{ stream: state, device_id: $primary.device_id }, { stream: events, device_id: $primary.device_id }]
    may_fail_with: [MHS.*]
  - { use: heard_more, with: { feed: $feed } }
  - { receive: $feed.stream, within_ms: 0, as: inbox }
  - let: { ids: "$list($inbox.frames.(id ?? ''))" }

assertions:
  the stream is a text/event-stream: >-
    $startsWith($lowercase($lookup($feed.stream.headers, 'content-type') ?? ''), 'text/event-stream')
  each frame is named mhs.event:
    none: $inbox.frames[(event ?? '') != 'mhs.event']
  each id is the subscription and the number of its event: $ids = $list($inbox.events.(subscription_id & ':' & $string(seq)))
  no id comes twice: { none: $duplicates($ids) }
  the stream says how soon to reconnect:
    that: $exists($feed.stream.retry_ms)
    else: warn
    unprovable: a catch cannot change the retry field of a stream

detail: "{{ $count($ids) }} frames were as prescribed"

catches:
  frames have no name:
    subject: { reference: conveyor, transport: http }
    fails: each frame is named mhs.event
    rules:
      - { when: $exists($event.params), event: {}, sse: { event: null } }
  an id is only the number:
    subject: { reference: conveyor, transport: http }
    fails: each id is the subscription and the number of its event
    rules:
      - { when: $exists($event.params), event: {}, sse: { id: $string($event.params.seq) } }
  every id names the session's first subscription:
    subject: { reference: conveyor, transport: http }
    fails: each id is the subscription and the number of its event
    rules:
      - when: $exists($event.params)
        event: {}
        sse:
          id: >-
            $list($history[$exists(response.result.seq_start)].response.result.subscription_id)[0]
            & ':' & $string($event.params.seq)
  the stream calls itself JSON:
    subject: { reference: conveyor, transport: http }
    fails: the stream is a text/event-stream
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        headers: { content-type: application/json }
  an event is sent twice under one id:
    subject: { reference: conveyor, transport: http }
    fails: no id comes twice
    rules:
      - when: $event.params.seq = 2
        event: { params.seq: 1 }
        sse: { id: "$event.params.subscription_id & ':1'" }
  the stream does not open:
    subject: { reference: conveyor, transport: http }
    fails: the event stream opens
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        status: 404
