# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: subscription_to_all
name: subscribes a session to every stream of a device; gives the answer, with `to` and `session_id`
takes: [to, session_id]

steps:
  - call: mhs.subscribe
    params:
      session_id: $session_id
      streams:
        - { stream: state, device_id: $to.device_id }
        - { stream: telemetry, device_id: $to.device_id }
        - { stream: events, device_id: $to.device_id }
        - { stream: log, device_id: $to.device_id }
        - { stream: progress, device_id: $to.device_id }
    as: granted
    assert:
      the subscription has an id: $type($granted.subscription_id ?? null) = 'string'

gives: "$merge([$granted, {'to': $to, 'session_id': $session_id}])"
