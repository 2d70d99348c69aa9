# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: heard_more
name: sends a live feed's cause twice; gives all of the feed's events once more have come
takes: [feed]

steps:
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: before }
  - { use: caused, with: { cause: $feed.cause, times: 2 } }
  - { use: heard, with: { feed: $feed, at_least: $count($before) + 2 }, as: events }
  - needs:
      a command that causes an event more than once:
        that: $count($events) > $count($before)
        remedy: start from a state in which the probe can run several times

gives: $events
