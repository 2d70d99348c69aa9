# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: subscription_to_all
name: subscribes a session to every stream of a device; gives the answer, with `to` and `session_id`
takes: [to, session_id]

steps:
  - let:
      streams: >-
        $list(['state', 'telemetry', 'events', 'log', 'progress'].{ 'stream': $, 'device_id': $to.device_id })
  # The text lists no `control` among the streams to ask for, yet the Python SDK sends it only to those who ask.
  - call: mhs.subscribe
    params:
      session_id: $session_id
      streams: "$append($streams, [{ 'stream': 'control', 'device_id': $to.device_id }])"
    may_fail_with: [MHS.*]
    as: with_control
  - when: $step.with_control.outcome = 'error'
    call: mhs.subscribe
    params: { session_id: $session_id, streams: $streams }
    may_fail_with: [MHS.*]
    as: without_control
  # An endpoint need not offer us every stream.
  - when: ($step.without_control.outcome ?? null) = 'error'
    call: mhs.subscribe
    params: { session_id: $session_id, streams: ["$streams[0]"] }
    as: state_only
  - let: { granted: $state_only ?? $without_control ?? $with_control }
    assert:
      the subscription has an id: $type($granted.subscription_id ?? null) = 'string'

gives: "$merge([$granted, {'to': $to, 'session_id': $session_id}])"
