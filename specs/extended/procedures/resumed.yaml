# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: resumed
name: opens a feed's event stream again after this event; gives what then comes, as `sequence_of` does
takes: [feed, last_seq, up_to]

steps:
  - use: listening
    with:
      to: $feed.to
      session_id: $feed.session_id
      headers: { last-event-id: $feed.subscription_id & ':' & $string($last_seq) }
    as: stream
    assert:
      the event stream opens again: $stream.status = 200
  # New events show where the stream went on, if it sends none again.
  - { use: caused, with: { cause: $feed.cause, times: 2 } }
  - { receive: $stream, until: "$exists($inbox.events[$number(seq) > $up_to])", as: inbox }
  - needs:
      a command that causes an event more than once:
        some: $inbox.events
        remedy: start from a state in which the probe can run several times
  - { use: sequence_of, with: { events: $inbox.events, first: $number($last_seq) + 1 }, as: sequence }

gives: $sequence
