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
  - { use: resumed, with: { feed: $feed, last_seq: $last_seq, up_to: $number($last_seq) + 2 }, as: sequence }

assertions:
  no event is lost in silence: { none: $sequence.unexplained }
  the numbers go on, and do not start again: $all($list($sequence.delivered.($ > $number($last_seq))))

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
