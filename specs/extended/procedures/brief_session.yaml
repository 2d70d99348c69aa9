# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: brief_session
name: opens a session of one second on a binding's device; skips if the endpoint has none so short
takes: [of]

steps:
  - open_session: { to: $of, ttl_s: 1 }
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
    as: session
  - needs:
      an endpoint that accepts a lifetime of one second: $step.session.outcome != 'error'
  - { use: endpoint_time, as: time }
  - needs:
      an endpoint that grants a lifetime of one second: $toMillis($session.expires_at) - $time <= 2000

gives: $session
