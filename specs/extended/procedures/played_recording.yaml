# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: played_recording
name: subscribes to the state of one resource of a replay device; gives the `events` of up to two seconds, and whether the stream is `over`
takes: [of, resource]

steps:
  - { when: $run.transport != 'http', listen: $of, as: connection }
  - call: mhs.subscribe
    to: $of
    params:
      streams: [{ stream: state, device_id: $of.device_id, resource_id: $resource }]
    as: subscription
  - let: { id: $subscription.subscription_id }
  - finally:
      - { call: mhs.unsubscribe, to: $of, params: { subscription_id: $id }, may_fail_with: [MHS.*] }
  # Over HTTP, the subscription comes first (TPT-017).
  - { when: $run.transport = 'http', listen: $of, as: stream }
  - receive: $stream ?? $connection
    until: $exists($heard.events[subscription_id = $id and (payload.type ?? type ?? null) = 'replay_end'])
    as: heard

gives:
  events: $list($heard.events[subscription_id = $id])
  over: $exists($heard.events[subscription_id = $id and (payload.type ?? type ?? null) = 'replay_end'])
