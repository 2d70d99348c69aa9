# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-058
name: the token decides who a caller is, whoever the request says that it is
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [TPT-058, CORE-150]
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
        may_fail_with: [MHS.AUTH.*, MHS.PROTOCOL.INVALID_PARAMS]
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

detail: "the token stood for {{ $usual.principal.id }}, whoever the request named"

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
