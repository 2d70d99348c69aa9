# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-003
name: a subscription ends when its session expires
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-003]
required: false

steps:
  - use: usable_probe
  - { open_session: $probe, as: lasting }
  - { use: subscribed, with: { to: $probe, session_id: $lasting.session_id }, as: witness }
  # The commands go through a third session, so that both subscribers have the same claim to hear of them.
  - { open_session: $probe, as: actor }
  - { use: brief_session, with: { of: $probe }, as: brief }
  - call: mhs.subscribe
    params: { session_id: $brief.session_id, streams: [{ stream: state, device_id: $probe.device_id }] }
    may_fail_with: [MHS.SESSION.EXPIRED]
    as: feed
  - { listen: { to: $probe, session_id: $brief.session_id }, as: stream }
  - needs:
      a subscription and a stream within the session's one second:
        that: $step.feed.outcome = 'result' and ($stream.status ?? 200) = 200
        remedy: run again when the machine is less busy
      a subscription that declares no later end than its session's: >-
        $toMillis($feed.expires_at ?? $brief.expires_at) <= $toMillis($brief.expires_at)
  - poll: { read: { to: $probe, session_id: $brief.session_id }, may_fail_with: [MHS.SESSION.*] }
    until: $step.late.outcome = 'error'
    within_ms: 3000
    as: late
  - needs:
      a session that expires:
        that: $step.late.outcome = 'error'
        remedy: let a session with a ttl_s of 1 expire

  - use: overheard
    with: &trial
      { feed: "$set($feed, 'stream', $stream)", witness: $witness, through: $actor.session_id, after: $brief.expires_at }
    as: at_once
  # A timer ends the subscription (SESS-004), and may fire a little after the first refusal.
  - { when: "$at_once != []", wait: 1000 }
  - { when: "$at_once != []", use: overheard, with: *trial, as: later }

assertions:
  the expired subscription hears nothing of it: { none: $later ?? $at_once }

detail: after its session expired, the subscription heard nothing of a change that a live one heard of

catches:
  an expired session refuses requests and goes on publishing:
    subject: { reference: conveyor, transport: stdio }
    fails: the expired subscription hears nothing of it
    rules:
      - &prolonged
        when: $request.params.ttl_s = 1
        request: { params.ttl_s: 600 }
        response: { result.expires_at: $clock() }
      - &undeclared
        on: mhs.subscribe
        response: { result.expires_at: null }
      - &refusing
        when: >-
          $request.method = 'mhs.resource.read'
          and $request.params.session_id = $history[(request.params.ttl_s ?? 0) = 1].response.result.session_id
        reply:
          jsonrpc: "2.0"
          id: $request.id
          error: { code: -32000, message: expired, data: { mhs_code: MHS.SESSION.EXPIRED, retryable: false } }
  it goes on publishing events that carry no revision:
    subject: { reference: conveyor, transport: stdio }
    fails: the expired subscription hears nothing of it
    rules:
      - *prolonged
      - *undeclared
      - *refusing
      - when: $exists($event.params.revision)
        event: { params.revision: null }
