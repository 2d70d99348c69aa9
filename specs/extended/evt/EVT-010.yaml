# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-010
name: each line or SSE data field holds one whole message, while answers and events compete
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-010]
required: false

needs:
  an endpoint that is reached over stdio or HTTP: $run.transport in ['stdio', 'http']

steps:
  - let: { earlier: $run.stray_lines }
  # An endpoint that garbles every event seems to send none, which skips the steps below.
  - finally:
      - assert:
          each line or data field is one message:
            when: $run.transport = 'http' or $earlier = []
            none: $run.stray_lines
  - { use: live_feed, as: feed }
  # Manifests are long enough to be written in pieces, between which an event could slip.
  - for_each: $list([1..8])
    each: turn
    steps:
      - start: { call: mhs.devices.list, params: { detail: full } }
        as: listing
    gives: $listing
    as: listings
  - { use: heard_more, with: { feed: $feed }, as: events }
  - for_each: $listings
    each: listing
    steps: [{ await: $listing }]
  # Over stdio, TPT-005 fails for those. Only the first few are kept, so new ones might not show.
  - when: $run.transport = 'stdio' and $earlier != []
    untested: stdout held other lines than messages before this test began

detail: "{{ $count($events) }} events and 8 concurrent answers came whole over {{ $run.transport }}"

catches:
  two messages share a line:
    subject: { reference: conveyor, transport: stdio }
    fails: each line or data field is one message
    rules:
      - on: mhs.command
        stray: '{"jsonrpc":"2.0","method":"mhs.event","params":{}}{"jsonrpc":"2.0","method":"mhs.event","params":{}}'
  events are batched into one data field:
    subject: { reference: conveyor, transport: http }
    fails: each line or data field is one message
    rules:
      - when: $event.params.seq = 2
        event: { .: [$event, $event] }
  every data field holds two messages:
    subject: { reference: conveyor, transport: http }
    fails: each line or data field is one message
    rules:
      - when: $exists($event.params)
        event: { .: [$event, $event] }
