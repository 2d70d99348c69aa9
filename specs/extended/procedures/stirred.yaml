# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stirred
name: finds the gentlest command that makes a feed's subscription hear an event; gives the last one tried
takes: [feed]

steps:
  # A refusal changes nothing, and many endpoints publish it. The probe may use up a consumable.
  - let:
      refused: { to: $feed.to, session_id: $feed.session_id, capability_id: cap.x.mhs-conformance.absent.v1 }
  - { command: $refused, may_fail_with: [MHS.*] }
  - receive: $feed.stream
    until: $exists($inbox.events[subscription_id = $feed.subscription_id])
    within_ms: 300
    as: inbox
  - let:
      probes: $not($exists($inbox.events[subscription_id = $feed.subscription_id])) and ($probe.runnable ?? false)
      probing?: "$probes ? {'to': $probe, 'session_id': $feed.session_id, 'input': $probe.input}"
  - { when: $probes, use: caused, with: { cause: $probing, times: 1 } }

gives: $probing ?? $refused
