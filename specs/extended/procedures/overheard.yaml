# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: overheard
name: changes the probe's state through a session, which the witness hears of; gives the feed's events of that change
takes: [feed, witness, through, after]

steps:
  - { read: $probe, as: before }
  # An event need not carry a revision; then its time says whether it came of the change.
  - { use: endpoint_time, as: time }
  - let: { since: "$max([$time, $toMillis($after)])" }
  - wait: 2
  - { use: changed_resources, with: { through: $through, resources: [$probe.resource], times: 2 } }
  - receive: $witness.stream
    until: &witnessed >-
      $exists($inbox.events[subscription_id = $witness.subscription_id and stream = 'state'][
        $exists(revision) ? revision > $before.revision : $toMillis(ts) > $since
      ])
    as: inbox
  - needs:
      a live subscription that hears of the change:
        that: *witnessed
        remedy: publish an event when a command changes the state
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: events }

gives: >-
  $list($events[stream = 'state' and ($exists(revision) ? revision > $before.revision : $toMillis(ts) > $since)])
