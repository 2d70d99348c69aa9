# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: neglected
name: over HTTP, leaves a subscription unread while its cause is sent this many times, then reads it
takes: [cause, times, trial]

steps:
  - { open_session: $cause.to, as: session }
  - { use: subscription_to_all, with: { to: $cause.to, session_id: $session.session_id }, as: feed }
  - { use: caused, with: { cause: "$set($cause, 'session_id', $session.session_id)", times: $times } }
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: progress }] }
    may_fail_with: [MHS.LIMIT.*]
    as: another
  - { use: listening, with: { to: $cause.to, session_id: $session.session_id, headers: {} }, as: stream }
  - receive: $stream
    # A trial that has lost nothing so far need not be waited out, as a longer one follows.
    until: >-
      $exists($inbox.events[stream = 'control' and (type ?? payload.type ?? '') = 'backpressure'])
      or ($trial and $count($inbox.events) >= $times and $none($inbox.events.(stream = 'control'))
        and $number($inbox.events[-1].seq) = $number($feed.seq_start) + $count($inbox.events) - 1)
    as: inbox
  - call: mhs.unsubscribe
    params: { session_id: $session.session_id, subscription_id: $feed.subscription_id }
    as: ended
  - stop_listening: $stream
  - use: sequence_of
    with: { events: "$list($inbox.events[subscription_id = $feed.subscription_id])", first: $feed.seq_start }
    as: sequence

gives: >-
  $merge([$sequence, {
    'dropped': $ended.dropped ?? 0,
    'refusal': $step.another.mhs_code,
    'overflowed': $sequence.gaps != [] or $sequence.unexplained != []
  }])
