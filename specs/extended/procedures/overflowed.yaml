# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: overflowed
name: makes an unread subscription lose events; gives what its reader then finds, as `neglected` does
takes: []

steps:
  - needs:
      an endpoint that is reached over HTTP, where events can be left unread: $run.transport = 'http'
  - { use: live_feed, as: feed }
  - needs:
      a cause of events that moves no hardware: $not($feed.to.hardware and $exists($feed.cause.input))
  - { call: mhs.unsubscribe, params: { session_id: $feed.session_id, subscription_id: $feed.subscription_id } }
  # Just past the usual sizes of a buffer, the smaller first.
  - { use: neglected, with: { cause: $feed.cause, times: 280, trial: true }, as: short }
  - { when: $not($short.overflowed), use: neglected, with: { cause: $feed.cause, times: 1100, trial: false }, as: long }
  - let: { backlog: $long ?? $short }
  - needs:
      a buffer that the events of 1100 commands overflow:
        that: $backlog.overflowed
        remedy: configure a smaller event buffer for this run

gives: $backlog
