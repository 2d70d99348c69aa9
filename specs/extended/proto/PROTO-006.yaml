# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-006
name: what the endpoint sends of its own accord is an mhs.event without an id
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [PROTO-006, PROTO-002]
required: false

steps:
  - use: usable_probe
  - { open_session: $probe, as: session }
  - { use: subscribed, with: { to: $probe, session_id: $session.session_id }, as: feed }
  - for_each: [$probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - { use: completed, with: { command: { to: $probe, input: $input, session_id: $session.session_id } } }
  - receive: $feed.stream
    until: $heard.messages != []
    as: heard
    assert:
      # A message with an id, or without jsonrpc 2.0, is set aside as no notification.
      every event is a JSON-RPC 2.0 notification:
        none: $run.stray_lines[$contains($, '"method"')]
  - needs:
      a command that brings about a notification:
        some: $heard.messages
        remedy: give {{ $probe.capability_id }} a valid and an alternate input that change the state in --fixtures

assertions:
  each has the method mhs.event:
    none: $heard.messages[method != 'mhs.event']

detail: "{{ $count($heard.messages) }} notification(s) were heard"

catches:
  state changes come under a method of their own:
    subject: conveyor
    fails: each has the method mhs.event
    rules:
      - when: $event.method = 'mhs.event'
        event: { method: mhs.state_changed }
  events carry the id of the request that subscribed:
    subject: { reference: conveyor, transport: http }
    fails: every event is a JSON-RPC 2.0 notification
    rules:
      - when: $event.method = 'mhs.event'
        event: { id: "$history[(request.method ?? null) = 'mhs.subscribe'][-1].request.id" }
  events lack jsonrpc:
    subject: conveyor
    fails: every event is a JSON-RPC 2.0 notification
    rules:
      - when: $event.method = 'mhs.event'
        event: { jsonrpc: null }
  an event is written as a request:
    subject: { reference: conveyor, transport: stdio }
    fails: every event is a JSON-RPC 2.0 notification
    rules:
      - on: mhs.command
        stray: '{"jsonrpc":"2.0","id":1,"method":"mhs.event","params":{}}'
  the endpoint sends requests of its own:
    subject: { reference: conveyor, transport: stdio }
    fails: every event is a JSON-RPC 2.0 notification
    rules:
      - on: mhs.command
        stray: '{"jsonrpc":"2.0","id":1,"method":"mhs.ping","params":{}}'
