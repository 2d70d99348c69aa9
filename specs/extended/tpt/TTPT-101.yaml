# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TTPT-101
name: an event stream carries nothing of another session's subscriptions
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [TPT-017, CORE-184, EVT-005]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { use: live_feed, as: feed }
  - { open_session: $primary, as: other }
  - { use: subscribed, with: { to: $primary, session_id: $other.session_id }, as: bystander }
  - { use: caused, with: { cause: "$set($feed.cause, 'session_id', $other.session_id)", times: 1 } }
  - { use: heard_more, with: { feed: $feed } }
  - { receive: $feed.stream, within_ms: 0, as: first }
  - { receive: $bystander.stream, until: "$second.events != []", as: second }

assertions:
  each stream carries only its own session's subscription:
    none: >-
      $append($list($first.events[subscription_id != $feed.subscription_id]),
        $list($second.events[subscription_id != $bystander.subscription_id]))

detail: the streams of two sessions stayed apart

catches:
  a stream carries every session's events:
    subject: { reference: conveyor, transport: http }
    fails: each stream carries only its own session's subscription
    rules:
      - on: mhs.command
        emit:
          jsonrpc: "2.0"
          method: mhs.event
          params:
            subscription_id: $history[(request.method ?? '') = 'mhs.subscribe'][-1].response.result.subscription_id
            seq: 1000
            ts: $clock()
            stream: events
            payload: {}
