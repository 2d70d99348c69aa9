# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVT-102
name: a reader that keeps up finds no unannounced hole in the sequence
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-008]
required: false

steps:
  - { use: live_feed, as: feed }
  - { use: heard_more, with: { feed: $feed }, as: events }
  - { use: sequence_of, with: { events: $events, first: $feed.seq_start }, as: sequence }

assertions:
  each number is delivered or announced as lost: { none: $sequence.unexplained }

detail: "{{ $count($events) }} events came without an unannounced hole"

catches:
  an event is dropped in silence:
    subject: { reference: conveyor, transport: stdio }
    fails: each number is delivered or announced as lost
    rules:
      - when: $event.params.seq = 2
        event: drop
