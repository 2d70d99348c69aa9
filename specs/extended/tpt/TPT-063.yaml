# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-063
name: events that occur while a stream is down are delivered or announced after it reconnects
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [TPT-063]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { use: live_feed, as: feed }
  - stop_listening: $feed.stream
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: events }
  - { use: caused, with: { cause: $feed.cause, times: 2 } }
  - let: { last_seq: "$events[-1].seq" }
  - use: listening
    with:
      to: $feed.to
      session_id: $feed.session_id
      headers: { last-event-id: $feed.subscription_id & ':' & $string($last_seq) }
    as: stream
    assert:
      the event stream opens again: $stream.status = 200
  # Before anything new is caused, which would pass for what was missed.
  - { receive: $stream, until: "$backlog.events != []", as: backlog }
  - { use: caused, with: { cause: $feed.cause, times: 2 } }
  - { receive: $stream, until: "$exists($inbox.events[$number(seq) > $number($last_seq) + 2])", as: inbox }
  - needs:
      a command that causes an event more than once:
        some: $inbox.events
        remedy: start from a state in which the probe can run several times
  - { use: sequence_of, with: { events: $inbox.events, first: $number($last_seq) + 1 }, as: sequence }

assertions:
  no event is lost in silence: { none: $sequence.unexplained }
  the numbers go on, and do not start again: $all($list($sequence.delivered.($ > $number($last_seq))))
  # Resuming is optional (EVT-007), and without a hole no gap event is plainly due.
  what occurred meanwhile leaves a trace: { that: "$backlog.events != [] or $sequence.gaps != []", else: warn }

detail: the sequence went on after event {{ $last_seq }} without an unannounced hole

catches:
  what occurs while nobody listens is lost:
    subject: { reference: conveyor, transport: http }
    fails: no event is lost in silence
    rules:
      - when: $event.params.seq in [3, 4, 5, 6]
        event: drop
  each connection numbers its events from 1:
    subject: { reference: conveyor, transport: http }
    fails: the numbers go on, and do not start again
    rules:
      - when: $event.params.seq > 2
        event: { params.seq: $event.params.seq - 2 }
  events are numbered only while somebody listens:
    subject: { reference: conveyor, transport: http }
    fails: what occurred meanwhile leaves a trace
    rules:
      - when: $event.params.seq in [3, 4, 5, 6]
        event: drop
      - when: $event.params.seq > 6
        event: { params.seq: $event.params.seq - 4 }
  a session has one stream in its life:
    subject: { reference: conveyor, transport: http }
    fails: the event stream opens again
    rules:
      - when: $exists($lookup($http.headers, 'last-event-id'))
        status: 403
