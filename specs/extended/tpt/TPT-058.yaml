# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-058
name: the token decides who a caller is, and whose sessions it may use
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [TPT-058, CORE-150, TPT-014, TPT-017, CORE-184]
required: false

needs:
  an endpoint that is reached over HTTP with a token: $run.authenticated

steps:
  - { frame: { method: GET, path: /.well-known/mhs.json }, as: descriptor }
  - needs:
      an endpoint that has tokens configured: $value('bearer' in ($descriptor.json.auth ?? []))
  - { open_session: $primary, as: own }
  - { use: turned_down, with: { command: { to: $primary, session_id: $own.session_id } }, as: usual }
  - let: { own_id: $usual.principal.id }
    assert:
      the token stands for an authenticated principal: $usual.principal.`x-meta`.authenticated = true
  - for_each:
      - { id: mhs-conformance-claimed, kind: service, x-meta: { authenticated: true } }
      - { id: $own_id, kind: human, x-meta: { authenticated: true, role: operator } }
      # These differ from the token's principal even where that is an operator.
      - { id: $own_id, kind: service }
      - { id: $own_id, kind: $usual.principal.kind, x-meta: { role: mhs-conformance-claimed } }
    each: claim
    label: a claim to be {{ $json($claim) }}
    steps:
      - open_session: { to: $primary, principal: $claim }
        may_fail_with: [MHS.AUTH.*, MHS.PROTOCOL.INVALID_PARAMS, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: claimed
      - when: $step.claimed.outcome != 'error'
        use: turned_down
        with: { command: { to: $primary, session_id: $claimed.session_id } }
        as: receipt
      - when: $step.claimed.outcome != 'error'
        assert:
          the id stays the token's: $receipt.principal.id = $own_id
          so does the kind: $receipt.principal.kind = $usual.principal.kind
          so does the role: ($receipt.principal.`x-meta`.role ?? null) = ($usual.principal.`x-meta`.role ?? null)
          another name is kept as a claim:
            when: $claim.id != $own_id
            that: $exists($receipt.principal.`x-meta`.claimed_principal) or $exists($claimed.principal.`x-meta`.claimed_principal)
            else: warn

  # With --agent-token-file this session is another principal's. A frame and a stream carry the run's own token.
  - { open_session: $primary, as_agent: true, may_fail_with: [MHS.*], as: theirs }
  - when: $step.theirs.outcome != 'error'
    use: turned_down
    with: { command: { to: $primary, session_id: $theirs.session_id } }
    as: other
  - if: ($other.principal.id ?? $own_id) != $own_id
    then:
      - { prepare: mhs.resource.read, to: $primary, params: { resource_id: $primary.resource }, as: request }
      - { frame: { json: "$set($request, 'params.session_id', $theirs.session_id)" }, as: borrowed }
      - prepare: mhs.command
        to: $primary
        params: { capability_id: cap.mhs-conformance.absent.v1, input: {} }
        as: command
      - { frame: { json: "$set($command, 'params.session_id', $theirs.session_id)" }, as: commanded }
      - frame: { json: { jsonrpc: "2.0", id: $ulid(), method: mhs.session.heartbeat, params: { session_id: $theirs.session_id } } }
        as: renewed
      - { prepare: mhs.subscribe, params: { session_id: $theirs.session_id, streams: [{ stream: state }] }, as: subscription }
      - { frame: { json: $subscription }, as: overheard }
      # Judged by its effect, as closing an unknown session may be no error.
      - frame: { json: { jsonrpc: "2.0", id: $ulid(), method: mhs.session.close, params: { session_id: $theirs.session_id } } }
      - { read: { to: $primary, session_id: $theirs.session_id }, may_fail_with: [MHS.SESSION.*], as: kept }
      - use: listening
        with: { to: $primary, session_id: $theirs.session_id, headers: {} }
        as: stream
        assert:
          another principal's session is unknown: $step.borrowed.mhs_code = 'MHS.SESSION.UNKNOWN'
          it is unknown to a command too: $step.commanded.mhs_code = 'MHS.SESSION.UNKNOWN'
          only its owner can renew it: $step.renewed.outcome = 'error'
          only its owner can subscribe in it: $step.overheard.outcome = 'error'
          only its owner can close it: $step.kept.outcome != 'error'
          its event stream is forbidden: $stream.status = 403

detail: >-
  the token stood for {{ $usual.principal.id }}, whoever the request named{{
  ($other.principal.id ?? $own_id) = $own_id ? '; there was no second principal, whose session to try' : '' }}

catches:
  the request names the principal, and the token only opens the door:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the id stays the token's
    rules:
      - on: mhs.command
        response: { result.principal.id: "$history[-1].request.params.principal.id" }
  the token is checked, and stands for nobody:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the token stands for an authenticated principal
    rules:
      - on: mhs.command
        response: { result.principal: { id: anonymous, kind: agent } }
  the token gives the id, and the request the kind:
    subject: { reference: conveyor, transport: http, token: true }
    fails: so does the kind
    rules:
      - on: mhs.command
        response: { result.principal.kind: "$history[-1].request.params.principal.kind" }
  a caller may call itself an operator:
    subject: { reference: conveyor, transport: http, token: true }
    fails: so does the role
    rules:
      - on: mhs.command
        when: $history[-1].request.params.principal.`x-meta`.role = 'operator'
        response: { result.principal.x-meta.role: operator }
  the claim is forgotten:
    subject: { reference: conveyor, transport: http, token: true }
    fails: another name is kept as a claim
    rules:
      - on: [mhs.command, mhs.session.open]
        response: { result.principal.x-meta.claimed_principal: null }
  any token may use any session:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: another principal's session is unknown
    rules:
      - on: mhs.resource.read
        when: $exists($response.error)
        response: { error: null, result: { revision: 0, state: {} } }
  any token may command through any session:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: it is unknown to a command too
    rules:
      - on: mhs.command
        when: $exists($response.error)
        response: { error: null, result: { status: rejected, error: { mhs_code: MHS.CAPABILITY.UNKNOWN } } }
  any token may keep any session alive:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: only its owner can renew it
    rules:
      - on: mhs.session.heartbeat
        response: { error: null, result: { expires_at: $clock() } }
  any token may subscribe in any session:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: only its owner can subscribe in it
    rules:
      - on: mhs.subscribe
        response: { error: null, result: { subscription_id: sub_borrowed, seq_start: 1 } }
  any token may close any session:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: only its owner can close it
    rules:
      - on: mhs.resource.read
        when: $history[-1].request.method = 'mhs.session.close'
        request: { params.session_id: mhs_s_closed }
  any token may open any session's stream:
    subject: { reference: conveyor, transport: http, token: true, allow_actuation: true }
    fails: its event stream is forbidden
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        status: 200
