# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: subscribed
name: subscribes a session to every stream of a device and listens; gives the feed that `heard` reads
takes: [to, session_id]

steps:
  # Off HTTP, events follow the answer at once; over HTTP, the subscription comes first (TPT-017).
  - { when: $run.transport != 'http', listen: $to, as: connection }
  - { use: subscription_to_all, with: { to: $to, session_id: $session_id }, as: feed }
  - when: $run.transport = 'http'
    use: listening
    with: { to: $to, session_id: $session_id, headers: {} }
    as: stream
    assert:
      the event stream opens: $stream.status = 200

gives: $set($feed, 'stream', $stream ?? $connection)
