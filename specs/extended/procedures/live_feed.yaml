# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: live_feed
name: a feed in a session of its own that has heard an event; its `cause` is the command that makes it hear more
takes: []

steps:
  - needs:
      a device that is not a replay: $primary.mode != 'replay'
  - { open_session: $primary, as: session }
  - { use: subscribed, with: { to: $primary, session_id: $session.session_id }, as: feed }
  - { use: stirred, with: { feed: $feed }, as: cause }
  - { use: heard, with: { feed: $feed, at_least: 1 }, as: events }
  - needs:
      a command that causes an event:
        some: $events
        remedy: publish an event when a command changes the state, and start from a state in which the probe can run

gives: $set($feed, 'cause', $cause)
