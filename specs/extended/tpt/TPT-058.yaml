# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-058
name: the token decides who a caller is, whoever the request says that it is
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [TPT-058, CORE-150]
required: false

let:
  claim: { id: mhs-conformance-claimed, kind: service, x-meta: { authenticated: true } }

needs:
  an endpoint that is reached over HTTP with a token: $run.authenticated

steps:
  - { frame: { method: GET, path: /.well-known/mhs.json }, as: descriptor }
  - needs:
      an endpoint that has tokens configured: $value('bearer' in ($descriptor.json.auth ?? []))
  - { open_session: $primary, as: own }
  - { use: turned_down, with: { command: { to: $primary, session_id: $own.session_id } }, as: usual }
  - { open_session: { to: $primary, principal: $claim }, may_fail_with: [MHS.AUTH.*], as: claimed }
  - when: $step.claimed.outcome != 'error'
    use: turned_down
    with: { command: { to: $primary, session_id: $claimed.session_id } }
    as: receipt

assertions:
  the token stands for an authenticated principal: $usual.principal.`x-meta`.authenticated = true
  a claim to be another is refused, or changes nothing: >-
    $step.claimed.outcome = 'error' or $receipt.principal.id = $usual.principal.id

detail: "the token stood for {{ $usual.principal.id }}, whoever the request named"

catches:
  the request names the principal, and the token only opens the door:
    subject: { reference: conveyor, transport: http, token: true }
    fails: a claim to be another is refused, or changes nothing
    rules:
      - on: mhs.command
        response: { result.principal.id: "$history[-1].request.params.principal.id" }
  the token is checked, and stands for nobody:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the token stands for an authenticated principal
    rules:
      - on: mhs.command
        response: { result.principal: { id: anonymous, kind: agent } }
