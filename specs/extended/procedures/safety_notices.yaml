# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: safety_notices
name: how many safety events a feed has heard, after waiting for there to be this many
takes: [feed, at_least]

steps:
  - receive: $feed.stream
    until: $count($inbox.events[stream = 'control' and (type ?? payload.type ?? '') = 'safety']) >= $at_least
    as: inbox

gives: $count($inbox.events[stream = 'control' and (type ?? payload.type ?? '') = 'safety'])
