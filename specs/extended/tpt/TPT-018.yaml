# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-018
name: Last-Event-ID resumes the stream at the next event, or a gap event says what is gone
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [TPT-018]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { use: live_feed, as: feed }
  - { use: heard_more, with: { feed: $feed }, as: events }
  - stop_listening: $feed.stream
  # As if all but the first event had been lost on the way.
  - use: resumed
    with: { feed: $feed, last_seq: "$events[0].seq", up_to: "$number($events[-1].seq)" }
    as: sequence

assertions:
  # Resuming is best effort.
  each later event comes again or is announced as lost:
    none: $sequence.unexplained
    else: warn
  a stream that does resume leaves out no event in silence:
    when: $exists($sequence.delivered[$ <= $number($events[-1].seq)])
    none: $sequence.unexplained
  the event that was named does not come again: $not($number($events[0].seq) in $sequence.delivered)

detail: "the stream resumed after event {{ $events[0].seq }}{{ $sequence.gaps = [] ? '' : ', with a gap event' }}"

catches:
  Last-Event-ID is ignored:
    subject: { reference: conveyor, transport: http }
    fails: each later event comes again or is announced as lost
    rules:
      - when: $exists($lookup($http.headers, 'last-event-id'))
        request_http: {}
  the stream resumes one event early:
    subject: { reference: conveyor, transport: http }
    fails: the event that was named does not come again
    rules:
      - when: $exists($lookup($http.headers, 'last-event-id'))
        request_http:
          headers: { last-event-id: "$substringBefore($lookup($http.headers, 'last-event-id'), ':') & ':0'" }
  the stream resumes one event late:
    subject: { reference: conveyor, transport: http }
    fails: a stream that does resume leaves out no event in silence
    rules:
      - when: $exists($lookup($http.headers, 'last-event-id'))
        request_http:
          headers: { last-event-id: "$substringBefore($lookup($http.headers, 'last-event-id'), ':') & ':2'" }
  Last-Event-ID is refused:
    subject: { reference: conveyor, transport: http }
    fails: the event stream opens again
    rules:
      - when: $exists($lookup($http.headers, 'last-event-id'))
        status: 400
