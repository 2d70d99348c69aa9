# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-017
name: an event stream needs a live session that owns the subscription, and a principal holds at most four
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-017, CORE-184]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { open_session: $primary, as: session }
  - { open_session: $primary, as: other }
  - { use: subscription_to_all, with: { to: $primary, session_id: $session.session_id }, as: own }
  - { use: subscription_to_all, with: { to: $primary, session_id: $other.session_id }, as: foreign }
  - let:
      narrowed: $value('/mhs/v1/events?session_id=' & $encodeUrlComponent($session.session_id) & '&subscription_id=')
  # Streams that earlier tests closed may still count, so each that should open waits its turn.
  - poll: { listen: { to: $primary, path: $narrowed & $encodeUrlComponent($own.subscription_id) } }
    until: $first.status != 429
    as: first
  - { listen: { to: $primary, path: /mhs/v1/events }, as: nameless }
  - { listen: { to: $primary, session_id: $value('mhs_s_' & $ulid()) }, as: unknown }
  - { listen: { to: $primary, path: $narrowed & $encodeUrlComponent($foreign.subscription_id) }, as: borrowed }
  - { call: mhs.session.close, params: { session_id: $other.session_id } }
  - { listen: { to: $primary, session_id: $other.session_id }, as: closed }
  - needs:
      room for two event streams:
        none: $list([$first, $nameless, $unknown, $borrowed, $closed])[status = 429]
        remedy: close the other event streams of this principal
  - assert:
      a stream without a session is refused with 400: $nameless.status = 400
      one for an unknown session is refused with 403: $unknown.status = 403
      so is one for a session that has ended: $closed.status = 403
      one for another session's subscription is refused with 404: $borrowed.status = 404
      one for the session's own subscription opens: $first.status = 200

  # Each has its own session: the limit is the principal's, and a session's new stream may replace its old one.
  - for_each: [2, 3, 4]
    each: position
    steps:
      - { open_session: $primary, as: further }
      - { use: subscribed, with: { to: $primary, session_id: $further.session_id } }
  - { open_session: $primary, as: last }
  - { use: subscription_to_all, with: { to: $primary, session_id: $last.session_id } }
  - listen: { to: $primary, session_id: $last.session_id }
    as: fifth
    assert:
      a fifth stream is refused with 429: $fifth.status = 429
  - frame:
      method: GET
      path: $value('/mhs/v1/events?session_id=' & $encodeUrlComponent($last.session_id))
      headers: { accept: text/event-stream }
    as: refusal

assertions:
  the refusal names the connection limit: $contains($refusal.text, 'MHS.LIMIT.CONNECTION_LIMIT')

detail: streams were refused with 400, 403, 404 and 429
mhs_code: MHS.LIMIT.CONNECTION_LIMIT

catches:
  a subscription id is all that a stream needs:
    subject: { reference: conveyor, transport: http }
    fails: one for another session's subscription is refused with 404
    rules:
      - when: $contains($http.path, 'subscription_id=')
        request_http: { path: "$substringBefore($http.path, '&')" }
  a stream without a session is given one that has a subscription:
    subject: { reference: conveyor, transport: http }
    fails: a stream without a session is refused with 400
    rules:
      - when: $http.path = '/mhs/v1/events'
        request_http:
          path: $value('/mhs/v1/events?session_id=' & $history[(request.method ?? '') = 'mhs.subscribe'][0].request.params.session_id)
  there is no limit to the streams:
    subject: { reference: conveyor, transport: http }
    fails: a fifth stream is refused with 429
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events?session_id=') and $count($history[(request.method ?? '') = 'mhs.subscribe']) >= 6
        status: 200
  a stream opens for a session that has ended:
    subject: { reference: conveyor, transport: http }
    fails: so is one for a session that has ended
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events?session_id=') and $history[-1].request.method = 'mhs.session.close'
        status: 200
  an unknown session is a 404:
    subject: { reference: conveyor, transport: http }
    fails: one for an unknown session is refused with 403
    rules:
      - when: $matches($http.path, 'session_id=mhs_s_[0-9A-Z]{26}$')
        status: 404
  no stream can be narrowed to a subscription:
    subject: { reference: conveyor, transport: http }
    fails: one for the session's own subscription opens
    rules:
      - when: $contains($http.path, 'subscription_id=')
        status: 404
  the refusal names another limit:
    subject: { reference: conveyor, transport: http }
    fails: the refusal names the connection limit
    rules:
      - when: $response.error.data.mhs_code = 'MHS.LIMIT.CONNECTION_LIMIT'
        response: { error: { code: -32000, message: full, data: { mhs_code: MHS.LIMIT.SUBSCRIPTION_LIMIT } } }
  a subscription is given no id:
    subject: { reference: conveyor, transport: http }
    fails: the subscription has an id
    rules:
      - on: mhs.subscribe
        response: { result.subscription_id: null }
