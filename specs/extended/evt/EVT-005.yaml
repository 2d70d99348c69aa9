# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-005
name: every notification is a well-formed mhs.event, and only its own session can end a subscription
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-005, CORE-184, EVT-001]
required: false

needs:
  a device that is not a replay: $primary.mode != 'replay'

steps:
  # Not live_feed, which would skip an endpoint that gives every notification another name.
  - { open_session: $primary, as: session }
  - { use: room_to_subscribe, with: { session: $session, times: 3 } }
  # The twin is opened before the event stream, as TPT-017 has it.
  - { use: subscription_to_all, with: { to: $primary, session_id: $session.session_id }, as: twin }
  - { use: subscribed, with: { to: $primary, session_id: $session.session_id }, as: opened }
  - { use: stirred, with: { feed: $opened }, as: cause }
  - let: { feed: "$set($opened, 'cause', $cause)" }
  - receive: $feed.stream
    until: $first.messages != []
    as: first
    assert:
      the first notifications are an mhs.event:
        none: $first.messages[method != 'mhs.event']
  - needs:
      a command that causes an event:
        some: $first.events
        remedy: publish an event when a command changes the state, and start from a state in which the probe can run
  - call: mhs.subscribe
    params: { session_id: $feed.session_id, streams: [{ stream: safety }] }
    may_fail_with: [MHS.*]
    as: safety
  - let: { twin_feed: "$set($twin, 'stream', $feed.stream)" }
  - { use: heard, with: { feed: $twin_feed, at_least: 1 } }
  - { open_session: $primary, as: other }
  # An id of the right form, lest it be refused as malformed, and not the next that a counter gives.
  - let: { absent: "$replace($twin.subscription_id, /.$/, $matches($twin.subscription_id, '[0-4]$') ? '9' : '0')" }
  - call: mhs.unsubscribe
    params: { session_id: $other.session_id, subscription_id: $absent }
    may_fail_with: [MHS.*]
    as: unknown
  - call: mhs.unsubscribe
    params: { session_id: $other.session_id, subscription_id: $twin.subscription_id }
    may_fail_with: [MHS.*]
    as: foreign
    assert:
      safety is no stream to subscribe to: >-
        $step.safety.outcome = 'error' or $not('safety' in $list($leaves($safety.streams ?? ['safety']).value))
      another session's subscription is answered like an unknown one: >-
        $step.foreign.mhs_code = $step.unknown.mhs_code and ($foreign.delivered ?? 0) = ($unknown.delivered ?? 0)

  - { use: heard, with: { feed: $twin_feed, at_least: 0 }, as: earlier }
  - when: $probe.runnable ?? false
    use: caused
    with: { cause: { to: $probe, input: $probe.input, session_id: $feed.session_id }, times: 1 }
  - { use: heard_more, with: { feed: $feed }, as: events }
  - use: heard
    with: { feed: $twin_feed, at_least: $count($earlier) + 1 }
    as: survived
    assert:
      the subscription that another session tried to end goes on: $count($survived) > $count($earlier)
  - receive: $feed.stream
    within_ms: 0
    as: inbox
    assert:
      every notification is an mhs.event:
        none: $inbox.messages[jsonrpc != '2.0' or method != 'mhs.event']
      each has the members of an event:
        none: $inbox.events.$missing(['subscription_id', 'seq', 'ts', 'stream', 'payload'], $keys($))
      each has a time:
        none: $inbox.events[$not($matches(ts, '^[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt][0-9]{2}:'))].ts
  # Unlike the test EVT-001, which spares the probe where it can, this one has heard several streams.
  - use: sequence_of
    with: { events: $events, first: $feed.seq_start }
    as: sequence
    assert:
      all streams share one rising sequence: $sequence.rises
  - for_each: $events[stream = 'state' and (resource_id ?? null) != null]
    may_be_empty: true
    each: sample
    label: the state of {{ $sample.resource_id }}
    steps:
      - let: { schema: "$primary.device.resources[resource_id = $sample.resource_id].state_schema" }
        assert:
          # The payload may hold only what changed.
          its payload fits the state schema:
            none: $checkValue($schema, $sample.payload).errors[keyword != 'required']

detail: "{{ $count($events) }} events were well-formed; another session could not unsubscribe"

catches:
  events have no payload:
    subject: { reference: conveyor, transport: http }
    fails: each has the members of an event
    rules:
      - when: $exists($event.params.payload)
        event: { params.payload: null }
  logs are a notification of their own:
    subject: { reference: conveyor, transport: stdio }
    fails: every notification is an mhs.event
    rules:
      - when: $event.params.seq = 3 and $exists($history[(request.method ?? '') = 'mhs.unsubscribe'])
        event: { method: mhs.log }
  every notification has another name:
    subject: { reference: conveyor, transport: http }
    fails: the first notifications are an mhs.event
    rules:
      - when: $exists($event.params)
        event: { method: mhs.notify }
  a state is published as text:
    subject: conveyor
    fails: its payload fits the state schema
    rules:
      - when: $event.params.stream = 'state'
        event: { params.payload: $json($event.params.payload) }
  any session can end any subscription:
    subject: conveyor
    fails: another session's subscription is answered like an unknown one
    rules:
      - on: mhs.unsubscribe
        request: { params.session_id: "$history[(request.method ?? '') = 'mhs.subscribe'][0].request.params.session_id" }
  any session can end any subscription, and an unknown one is no error:
    subject: conveyor
    fails: the subscription that another session tried to end goes on
    rules:
      - on: mhs.unsubscribe
        when: $not($request.params.subscription_id in $list($history[(request.method ?? '') = 'mhs.subscribe'].(response.result.subscription_id ?? '')))
        reply: { jsonrpc: "2.0", id: $request.id, result: { seq_end: 0, delivered: 0, dropped: 0 } }
      - on: mhs.unsubscribe
        request: { params.session_id: "$history[(request.method ?? '') = 'mhs.subscribe'][0].request.params.session_id" }
        response: { result.delivered: 0 }
  another session is refused, and ends the subscription all the same:
    subject: conveyor
    fails: the subscription that another session tried to end goes on
    rules:
      - on: mhs.unsubscribe
        then_send:
          - method: mhs.unsubscribe
            params:
              session_id: $history[(request.method ?? '') = 'mhs.subscribe'][0].request.params.session_id
              subscription_id: $request.params.subscription_id
  safety is a stream of its own:
    subject: conveyor
    fails: safety is no stream to subscribe to
    rules:
      - on: mhs.subscribe
        when: $request.params.streams[0].stream = 'safety'
        request: { "params.streams[0].stream": log }
        response: { "result.streams[0].stream": safety }
  the time is a count of seconds:
    subject: conveyor
    fails: each has a time
    rules:
      - when: $exists($event.params.ts)
        event: { params.ts: "1792482419" }
  the state stream has a counter of its own:
    subject: conveyor
    fails: all streams share one rising sequence
    rules:
      - when: $event.params.stream = 'state'
        event: { params.seq: $event.params.revision }
