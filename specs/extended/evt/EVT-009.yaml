# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-009
name: a session holds as many subscriptions as advertised, and no more
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [EVT-009]
required: false

steps:
  - assert:
      the limit is advertised: $isInteger($hello.limits.max_subscriptions ?? null)
  - { open_session: $primary, as: session }
  - let:
      limit: $min([$hello.limits.max_subscriptions, $session.limits.max_subscriptions ?? $hello.limits.max_subscriptions])
      request: { session_id: $session.session_id, streams: [{ stream: events }] }
  - needs:
      a limit of 1 to 1024 subscriptions, to go beyond: $limit >= 1 and $limit <= 1024
  - for_each: $list([1..$limit])
    each: position
    steps: [{ prepare: mhs.subscribe, params: $request, as: prepared }]
    gives: $prepared
    as: requests
  - { use: batched, with: { requests: $requests }, as: granted }
  - needs:
      an endpoint that offers us the events stream:
        some: $granted[$exists(result) or (error.data.mhs_code ?? '') = 'MHS.LIMIT.SUBSCRIPTION_LIMIT']
        remedy: let this principal subscribe to the events stream
  - assert:
      as many are granted as advertised: $count($distinct($list($granted.result.subscription_id))) = $limit
  - { call: mhs.subscribe, params: $request, fails_with: [MHS.LIMIT.SUBSCRIPTION_LIMIT] }
  - { open_session: $primary, as: other }
  - { call: mhs.subscribe, params: "$set($request, 'session_id', $other.session_id)", may_fail_with: [MHS.LIMIT.*], as: elsewhere }
  - { call: mhs.unsubscribe, params: { session_id: $session.session_id, subscription_id: "$granted[0].result.subscription_id" } }
  - { call: mhs.subscribe, params: $request, may_fail_with: [MHS.LIMIT.*], as: replacement }

assertions:
  another session has places of its own: $step.elsewhere.mhs_code != 'MHS.LIMIT.SUBSCRIPTION_LIMIT'
  an ended subscription frees its place: $step.replacement.outcome = 'result'

detail: "{{ $limit }} subscriptions were granted, and one more refused"
mhs_code: MHS.LIMIT.SUBSCRIPTION_LIMIT

catches:
  the advertised limit is not enforced:
    subject: conveyor
    fails: mhs.subscribe is refused with MHS.LIMIT.SUBSCRIPTION_LIMIT
    rules:
      - on: mhs.hello
        response: { result.limits.max_subscriptions: 4 }
  ended subscriptions still count:
    subject: { reference: conveyor, limits: { max_subscriptions: 4 } }
    fails: an ended subscription frees its place
    rules:
      - on: mhs.unsubscribe
        reply: { jsonrpc: "2.0", id: $request.id, result: { seq_end: 0, delivered: 0, dropped: 0 } }
  all sessions share the limit:
    subject: { reference: conveyor, limits: { max_subscriptions: 4 } }
    fails: another session has places of its own
    rules:
      - on: mhs.subscribe
        when: $exists($history[-1].request.params.principal)
        request: { params.session_id: "$history[-2].request.params.session_id" }
  no limit is advertised:
    subject: conveyor
    fails: the limit is advertised
    rules:
      - on: mhs.hello
        response: { result.limits.max_subscriptions: null }
  the limit is lower than advertised:
    subject: { reference: conveyor, limits: { max_subscriptions: 4 } }
    fails: as many are granted as advertised
    rules:
      - on: [mhs.hello, mhs.session.open]
        response: { result.limits.max_subscriptions: 8 }
