# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-104
name: the subscriptions of a session end when it is closed
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [SESS-006, CORE-085]
required: false

steps:
  - use: usable_probe
  - { open_session: $probe, as: live }
  - { use: subscribed, with: { to: $probe, session_id: $live.session_id }, as: watching }
  # The commands go through a third session, so that both subscribers have the same claim to hear of them.
  - let: { witness: "$set($watching, 'cause', { 'to': $probe, 'input': $probe.input })" }
  - { open_session: $probe, as: session }
  - { use: subscribed, with: { to: $probe, session_id: $session.session_id }, as: feed }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  # An event that was sent before the answer may arrive after it, so the first round only lets those come.
  - { use: heard_more, with: { feed: $witness } }
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: early }
  - { use: heard_more, with: { feed: $witness } }
  - { use: heard, with: { feed: $feed, at_least: 0 }, as: late }

assertions:
  it hears nothing of what a live session hears: $count($late[stream != 'control']) = $count($early[stream != 'control'])

detail: the subscription of the closed session fell silent

catches:
  a close leaves the subscriptions running:
    subject: conveyor
    fails: it hears nothing of what a live session hears
    rules:
      - on: mhs.session.close
        request: { method: mhs.session.heartbeat }
