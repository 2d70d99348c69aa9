# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: left_unread
name: over HTTP, ends a subscription whose events are unread; gives the answer, and those that the stream then delivers
takes: [cause]

steps:
  - { open_session: $cause.to, as: session }
  - let: { own: "$set($cause, 'session_id', $session.session_id)" }
  - { use: subscription_to_all, with: { to: $cause.to, session_id: $session.session_id }, as: unread }
  - { use: subscription_to_all, with: { to: $cause.to, session_id: $session.session_id }, as: twin }
  - { use: caused, with: { cause: $own, times: 2 } }
  - call: mhs.unsubscribe
    params: { session_id: $session.session_id, subscription_id: $unread.subscription_id }
    as: ended
  - { use: listening, with: { to: $cause.to, session_id: $session.session_id, headers: {} }, as: stream }
  # What the twin hears of further commands comes after the backlog.
  - { use: heard_more, with: { feed: "$merge([$twin, { 'stream': $stream, 'cause': $own }])" } }
  - { use: heard, with: { feed: "$set($unread, 'stream', $stream)", at_least: 0 }, as: events }

gives: { events: $events, ended: $ended, seq_start: $unread.seq_start }
