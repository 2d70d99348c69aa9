# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: neglected
name: over HTTP, leaves a subscription unread while its cause is sent this many times, then reads it
takes: [cause, times, trial]

steps:
  - { open_session: $cause.to, as: session }
  - { use: subscription_to_all, with: { to: $cause.to, session_id: $session.session_id }, as: feed }
  - { use: flooded, with: { cause: "$set($cause, 'session_id', $session.session_id)", times: $times } }
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: progress }] }
    # Only a refusal for backpressure matters, and the endpoint need not offer this stream.
    may_fail_with: [MHS.*]
    as: another
  - { use: listening, with: { to: $cause.to, session_id: $session.session_id, headers: {} }, as: stream }
  - { receive: $stream, until: "$exists($backlog.events[0])", as: backlog }
  # A new event marks the end of the backlog, and shows the hole where it is the newest that were lost.
  - { use: endpoint_time, as: reopened }
  - { use: caused, with: { cause: "$set($cause, 'session_id', $session.session_id)", times: 2 } }
  - receive: $stream
    until: >-
      $exists($inbox.events[-1][subscription_id = $feed.subscription_id and stream != 'control'
        and $number(seq) >= $number($feed.seq_start) + $times and $toMillis(ts) > $reopened])
    # The longest flood has the longest backlog to deliver.
    within_ms: "$trial ? 2000 : 4000"
    as: inbox
  - call: mhs.unsubscribe
    params: { session_id: $session.session_id, subscription_id: $feed.subscription_id }
    as: ended
  - stop_listening: $stream
  - use: sequence_of
    with: { events: "$list($inbox.events[subscription_id = $feed.subscription_id])", first: $feed.seq_start }
    as: sequence
  # Ending a subscription may drop a few events on their way, but not this many.
  - let:
      in_flight: 16
      dropped: "$isInteger($ended.dropped ?? null) ? $ended.dropped : 0"
      samples: $list($inbox.events[subscription_id = $feed.subscription_id and stream != 'control'])
      caught_up: $exists($samples[$toMillis(ts) > $reopened])

gives: >-
  $merge([$sequence, {
    'dropped': $dropped,
    'refusal': $step.another.mhs_code,
    'buffered': $exists($samples[$toMillis(ts) <= $reopened]),
    'overflowed': $sequence.gaps != [] or $sequence.unexplained != [] or ($caught_up and $dropped >= $in_flight)
  }])
