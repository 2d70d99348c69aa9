# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-019
name: an event reaches an open SSE stream at once, without more to push it out
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [TPT-019, TPT-016]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'
  a device that is not a replay: $primary.mode != 'replay'

steps:
  - { open_session: $primary, as: session }
  - { use: subscribed, with: { to: $primary, session_id: $session.session_id }, as: feed }
  - { use: stirred, with: { feed: $feed } }
  - { use: heard, with: { feed: $feed, at_least: 1 }, as: events }
  - call: mhs.unsubscribe
    params: { session_id: $feed.session_id, subscription_id: $feed.subscription_id }
    as: ended
  - needs:
      a command that causes an event:
        that: $events != [] or $ended.delivered > 0
        remedy: publish an event when a command changes the state, and start from a state in which the probe can run
  - { use: heard, with: { feed: $feed, at_least: $ended.delivered ?? 0 }, as: arrived }

assertions:
  an event that the endpoint counts as delivered arrives within two seconds: { some: $events }
  # The count may include events that were still queued when the subscription ended.
  the last one does not wait for another to push it out: { that: $count($arrived) >= ($ended.delivered ?? 0), else: warn }
  the stream is not compressed:
    that: $lowercase($lookup($feed.stream.headers, 'content-encoding') ?? 'identity') = 'identity'
    else: warn

detail: an event arrived while the stream was open and otherwise quiet

catches:
  events wait in a buffer until it is full:
    subject: { reference: conveyor, transport: http }
    fails: an event that the endpoint counts as delivered arrives within two seconds
    rules:
      - when: $event.params.seq < 100
        event: drop
  each event is flushed by the next:
    subject: { reference: conveyor, transport: http }
    fails: the last one does not wait for another to push it out
    rules:
      - when: $event.params.seq > 1
        event: drop
  the stream is compressed:
    subject: { reference: conveyor, transport: http }
    fails: the stream is not compressed
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        headers: { content-encoding: gzip }
  a data field holds the event without its envelope:
    subject: { reference: conveyor, transport: http }
    fails: an event that the endpoint counts as delivered arrives within two seconds
    rules:
      - when: $exists($event.params)
        event: { .: $event.params }
