# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVT-101
name: a subscriber hears of an e-stop and of its reset on the control stream
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [EVT-005, CORE-184, EVT-001]
required: false

let:
  declared: $primary.device.safety.estop ?? {}

needs:
  a device that is not a replay: $primary.mode != 'replay'
  a latching software e-stop: $boolean($declared.latching ?? false) and ($declared.kind ?? 'software') in ['software', 'both']
  an e-stop that can be reset: $not($exists($declared.terminal))
  approvals for the permit that the re-enable needs:
    none: $bindings[device_id = $primary.device_id and reenable and gated and hardware and $not($run.has_approvals)]
    remedy: pass the operator's approvals with --approvals

steps:
  - { open_session: $primary, as: session }
  - { use: subscribed, with: { to: $primary, session_id: $session.session_id }, as: feed }
  - finally:
      - { use: recovered, with: { of: $primary } }
  - estop: $primary
  - { use: safety_notices, with: { feed: $feed, at_least: 1 } }
  # Its confirmation, which the receipt has already given, may be a second event that must not pass for the reset's.
  - receive: $feed.stream
    until: $count($inbox.events[stream = 'control']) >= 2
    within_ms: 250
    as: inbox
  - use: safety_notices
    with: { feed: $feed, at_least: 0 }
    as: before
    assert:
      the e-stop is announced: $before >= 1
  - { reset: $primary, may_fail_with: [MHS.AUTH.*], as: reset }
  - needs:
      a reset that is accepted:
        that: $step.reset.outcome = 'completed'
        remedy: run as a principal that may reset the device
  # Counted before the re-enable, whose own event must not pass for the reset's either.
  - { use: safety_notices, with: { feed: $feed, at_least: $before + 1 }, as: after }
  - { use: reenabled, with: { of: $primary } }
  - { receive: $feed.stream, within_ms: 0, as: told }

assertions:
  the reset is announced: $after > $before
  each control event has the members of an event:
    none: $told.events[(stream ?? '') = 'control'].$missing(['subscription_id', 'seq', 'ts', 'payload'], $keys($))
  no other notification tells of them:
    none: $told.messages[method != 'mhs.event']
  they take their place in the subscription's sequence: >-
    ($numbers := $list($told.events[subscription_id = $feed.subscription_id].$number(seq));
      $numbers = $list($sort($distinct($numbers))))

detail: "{{ $after }} safety events told another session of the e-stop and the reset"

catches:
  safety events travel on a stream of their own:
    subject: { reference: conveyor, transport: http }
    fails: the e-stop is announced
    rules:
      - when: $event.params.type = 'safety'
        event: { params.stream: safety }
  a reset is not announced:
    subject: { reference: conveyor, transport: stdio }
    fails: the reset is announced
    rules:
      - when: $event.params.event = 'reset'
        event: drop
  safety events are broadcast outside the sequence:
    subject: { reference: conveyor, transport: stdio }
    fails: each control event has the members of an event
    rules:
      - when: $event.params.type = 'safety'
        event: { params.subscription_id: null, params.seq: null }
  safety events all have the number 0:
    subject: { reference: conveyor, transport: stdio }
    fails: they take their place in the subscription's sequence
    rules:
      - when: $event.params.type = 'safety'
        event: { params.seq: 0 }
  the confirmation is a notification of its own:
    subject: { reference: conveyor, transport: stdio }
    fails: no other notification tells of them
    rules:
      - when: $event.params.event = 'estop_confirmed'
        event: { method: mhs.safety.confirmed }
