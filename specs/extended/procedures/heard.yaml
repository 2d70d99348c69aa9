# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: heard
name: the events of a feed so far, after waiting for there to be this many
takes: [feed, at_least]

steps:
  - receive: $feed.stream
    until: $count($inbox.events[subscription_id = $feed.subscription_id]) >= $at_least
    as: inbox

gives: $list($inbox.events[subscription_id = $feed.subscription_id])
