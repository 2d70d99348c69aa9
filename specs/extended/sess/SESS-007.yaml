# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-007
name: a caller's own word does not make it another principal, or an authenticated one
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [SESS-007, CORE-150]
required: false

let:
  impostor:
    id: "human:mhs-conformance-impostor"
    kind: human
    x-meta: { authenticated: true, role: operator }

steps:
  - { open_session: $primary, as: honest }
  - { use: turned_down, with: { command: { to: $primary, session_id: $honest.session_id } }, as: first }
  - let: { usual: $first.principal }
  - open_session: { to: $primary, principal: $impostor }
    may_fail_with: [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: claimed
  - if: $step.claimed.outcome = 'error'
    then:
      - assert:
          the claim is refused, and the usual principal is not: $exists($usual.id)
    else:
      - { use: turned_down, with: { command: { to: $primary, session_id: $claimed.session_id } }, as: second }
      - let: { recorded: $second.principal }
        assert:
          with a token, the principal is the token's:
            when: $run.authenticated
            that: $recorded.id = $usual.id and $recorded.kind = $usual.kind
          the claimed principal is not recorded as authenticated, or as an operator:
            when: $recorded.id = $impostor.id
            that: ($recorded.`x-meta`.authenticated ?? false) = false and ($recorded.`x-meta`.role ?? null) = null

detail: >-
  a claim to be an authenticated operator was not believed{{ $run.authenticated ? '' : '; the run had no token' }}

catches:
  the claim outranks the token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: with a token, the principal is the token's
    rules:
      - when: $exists($response.result.receipt_id)
        response:
          result.principal: $history[request.method = 'mhs.session.open'][-1].request.params.principal
  a caller can mark itself as authenticated:
    subject: conveyor
    fails: the claimed principal is not recorded as authenticated, or as an operator
    rules:
      - when: $exists($response.result.receipt_id)
        response:
          result.principal: $history[request.method = 'mhs.session.open'][-1].request.params.principal
