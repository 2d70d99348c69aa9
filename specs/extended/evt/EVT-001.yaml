# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-001
name: a subscription has an id of its own, and its sequence rises from seq_start
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-001]
required: false

steps:
  - { use: live_feed, as: feed }
  - assert:
      it names its first sequence number: $matches($string($feed.seq_start ?? ''), '^[0-9]+$')
  - { use: heard_more, with: { feed: $feed }, as: events }
  - { use: sequence_of, with: { events: $events, first: $feed.seq_start }, as: sequence }
  - { call: mhs.unsubscribe, params: { session_id: $feed.session_id, subscription_id: $feed.subscription_id } }
  - { use: subscription_to_all, with: { to: $primary, session_id: $feed.session_id }, as: next }

assertions:
  the first event has that number:
    when: $sequence.gaps = []
    that: $number($events[0].seq) = $number($feed.seq_start)
  each number is an integer, or text above 2^53:
    none: $events[$not($isInteger(seq) or ($type(seq) = 'string' and $number(seq) >= $power(2, 53)))].seq
  each event has a higher number than the one before: $sequence.rises
  a later subscription of the session does not reuse the id with its numbers: >-
    $next.subscription_id != $feed.subscription_id or $number($next.seq_start) > $max($sequence.delivered)

detail: "{{ $count($events) }} events rose from {{ $feed.seq_start }}"

catches:
  there is no seq_start:
    subject: conveyor
    fails: it names its first sequence number
    rules:
      - on: mhs.subscribe
        response: { result.seq_start: null }
  seq_start is the number before the first:
    subject: { reference: conveyor, transport: stdio }
    fails: the first event has that number
    rules:
      - on: mhs.subscribe
        response: { result.seq_start: 0 }
  a number is used twice:
    subject: { reference: conveyor, transport: http }
    fails: each event has a higher number than the one before
    rules:
      - when: $event.params.seq = 3
        event: { params.seq: 2 }
  small numbers are sent as text:
    subject: conveyor
    fails: each number is an integer, or text above 2^53
    rules:
      - when: $exists($event.params.seq)
        event: { params.seq: $string($event.params.seq) }
  every subscription of a session has the same id:
    subject: conveyor
    fails: a later subscription of the session does not reuse the id with its numbers
    rules:
      - on: mhs.subscribe
        when: $exists($history[(request.method ?? '') = 'mhs.unsubscribe'])
        response:
          result.subscription_id: $history[(request.method ?? '') = 'mhs.unsubscribe'][0].request.params.subscription_id
