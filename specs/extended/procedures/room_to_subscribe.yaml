# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: room_to_subscribe
name: skips the test if the endpoint declares that a session may not hold this many subscriptions
takes: [session, times]

steps:
  - needs:
      a session that may hold several subscriptions:
        that: $min([$hello.limits.max_subscriptions ?? $times, $session.limits.max_subscriptions ?? $times]) >= $times
        remedy: configure a max_subscriptions of at least {{ $times }} for this run
