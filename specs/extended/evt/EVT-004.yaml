# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-004
name: no event follows an unsubscribe, and those that it drops are reported
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-004]
required: false

needs:
  a device that is not a replay: $primary.mode != 'replay'

steps:
  - { open_session: $primary, as: session }
  - { use: room_to_subscribe, with: { session: $session, times: 2 } }
  # The twin is opened before the event stream, as TPT-017 has it.
  - { use: subscription_to_all, with: { to: $primary, session_id: $session.session_id }, as: twin }
  - { use: subscribed, with: { to: $primary, session_id: $session.session_id }, as: opened }
  - { use: stirred, with: { feed: $opened }, as: cause }
  - let: { witness: "$set($opened, 'cause', $cause)" }
  - call: mhs.unsubscribe
    params: { session_id: $witness.session_id, subscription_id: $twin.subscription_id }
    as: ended
  - let: { feed: "$set($twin, 'stream', $witness.stream)" }
  # An event that was sent before the answer may arrive after it, so the first round only lets those come.
  - { use: heard_more, with: { feed: $witness } }
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: early }
  - { use: heard_more, with: { feed: $witness } }
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: events }

  # Over HTTP events wait for a reader, so here some are surely undelivered when their subscription ends.
  - when: $run.transport = 'http'
    use: left_unread
    with: { cause: $cause }
    as: stale

assertions:
  no event that still waited for a reader comes afterwards: { when: $exists($stale), none: $stale.events }
  the events that it numbered and never delivered are reported as dropped:
    # An endpoint that numbered them can count them. One number is spare, as seq_end may be the next to use.
    when: $exists($stale) and $number($stale.ended.seq_end ?? 0) > $number($stale.seq_start)
    that: ($stale.ended.dropped ?? 0) > 0
  it hears nothing of what its twin hears: $count($events) = $count($early)
  no event comes after the last one that the answer names:
    none: $events[$number(seq) > $number($ended.seq_end)]
  what it says of dropped events is a count: ($ended.dropped ?? null) = null or $isInteger($ended.dropped)

detail: the ended subscription heard nothing of what its twin in the same session heard

catches:
  unsubscribe answers and does nothing:
    subject: { reference: conveyor, transport: stdio }
    fails: no event comes after the last one that the answer names
    rules:
      - on: mhs.unsubscribe
        reply: { jsonrpc: "2.0", id: $request.id, result: { seq_end: 0, delivered: 0, dropped: 0 } }
  unsubscribe does nothing, and hides it behind a high seq_end:
    subject: { reference: conveyor, transport: http }
    fails: it hears nothing of what its twin hears
    rules:
      - on: mhs.unsubscribe
        reply: { jsonrpc: "2.0", id: $request.id, result: { seq_end: 1000, delivered: 1000, dropped: 0 } }
  what was dropped is not counted:
    subject: conveyor
    fails: what it says of dropped events is a count
    rules:
      - on: mhs.unsubscribe
        response: { result.dropped: some }
  what was queued before the answer is still delivered:
    subject: { reference: conveyor, transport: http }
    fails: no event that still waited for a reader comes afterwards
    rules:
      - on: mhs.unsubscribe
        when: $count($history[(request.method ?? '') = 'mhs.unsubscribe']) = 1
        reply: { jsonrpc: "2.0", id: $request.id, result: { seq_end: 2, delivered: 0, dropped: 0 } }
  the queue is thrown away, and only an overflow counts as a drop:
    subject: { reference: conveyor, transport: http }
    fails: the events that it numbered and never delivered are reported as dropped
    rules:
      - on: mhs.unsubscribe
        response: { result.dropped: 0 }
