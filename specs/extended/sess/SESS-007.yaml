# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-007
name: a caller's own word does not make it another principal, or an authenticated one
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [SESS-007, CORE-150, TPT-058]
required: false

let:
  impostor:
    id: "human:mhs-conformance-impostor"
    kind: human
    x-meta: { authenticated: true, role: operator, claimed_principal: mhs-conformance-forged }

steps:
  # A token counts only where the endpoint has some configured.
  - { when: $run.authenticated, frame: { method: GET, path: /.well-known/mhs.json }, as: descriptor }
  - let: { tokens: "$value('bearer' in ($descriptor.json.auth ?? []))" }
  - { open_session: $primary, as: honest }
  - { use: turned_down, with: { command: { to: $primary, session_id: $honest.session_id } }, as: first }
  - let: { usual: $first.principal }
  - open_session: { to: $primary, principal: $impostor }
    may_fail_with: [MHS.AUTH.*, MHS.PROTOCOL.INVALID_PARAMS, MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: claimed
  # To refuse the claim is lawful too.
  - if: $step.claimed.outcome != 'error'
    then:
      - { use: turned_down, with: { command: { to: $primary, session_id: $claimed.session_id } }, as: second }
      - let:
          recorded: $second.principal
          authenticated: $recorded.`x-meta`.authenticated ?? false
          role: $recorded.`x-meta`.role ?? null
        assert:
          with a token, the principal is the token's:
            when: $tokens
            that: $recorded.id = $usual.id and $recorded.kind = $usual.kind
          the claimed principal is not recorded as authenticated, or as an operator:
            when: $recorded.id = $impostor.id
            that: $not($authenticated) and $role = null
          under any other name, the claim gains no standing:
            when: $recorded.id != $impostor.id
            that: ($not($authenticated) or ($usual.`x-meta`.authenticated ?? false)) and $role in [null, $usual.`x-meta`.role ?? null]
          the caller does not write the record of its claim: >-
            $not(($recorded.`x-meta`.claimed_principal ?? null) in [$impostor.`x-meta`.claimed_principal])
  - if: $tokens
    then:
      - frame:
          json: { jsonrpc: "2.0", id: $ulid(), method: mhs.session.open, params: $step.honest.params }
          headers: { authorization: null }
        as: anonymous
        assert:
          without its token, the same caller gets no session: $not($exists($anonymous.json.result))

detail: >-
  a claim to be an authenticated operator was not believed{{ $tokens ? '' : '; no token was in use' }}

catches:
  the claim outranks the token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: with a token, the principal is the token's
    rules:
      - when: $exists($response.result.receipt_id)
        response:
          result.principal: $history[(request.method ?? '') = 'mhs.session.open'][-1].request.params.principal
  a caller can mark itself as authenticated:
    subject: conveyor
    fails: the claimed principal is not recorded as authenticated, or as an operator
    rules:
      - when: $exists($response.result.receipt_id)
        response:
          result.principal: $history[request.method = 'mhs.session.open'][-1].request.params.principal
  the token names the caller, and the claim gives it a role:
    subject: { reference: conveyor, transport: http, token: true }
    fails: under any other name, the claim gains no standing
    rules:
      - when: $exists($response.result.receipt_id) and $exists($history[(request.params.principal.kind ?? '') = 'human'])
        response: { "result.principal['x-meta'].role": administrator }
  a caller without a token is taken at its word:
    subject: { reference: conveyor, transport: http, token: true }
    fails: without its token, the same caller gets no session
    rules:
      - on: mhs.session.open
        when: $http.headers.authorization = null
        request_http: { headers: {} }
  a caller can forge what it is said to have claimed:
    subject: conveyor
    fails: the caller does not write the record of its claim
    rules:
      - on: mhs.command
        response:
          result.principal.x-meta.claimed_principal: >-
            $history[request.method = 'mhs.session.open'][-1].request.params.principal.`x-meta`.claimed_principal ?? null
