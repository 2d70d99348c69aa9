# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: TPT-058
name: a principal that a request only claims is not taken as authenticated
level: CL2
group: base
sends: inert
spec_ref: [TPT-058]
required: false

let:
  claim: { id: mhs-conformance-claimed, kind: service, x-meta: { authenticated: true } }

steps:
  - { open_session: { to: $primary, principal: $claim }, may_fail_with: [MHS.AUTH.*], as: session }
  - if: $step.session.outcome = 'error'
    then:
      # The refusal is of the claim, as the run's own principal gets a session.
      - { open_session: $primary, as: own }
      - assert:
          an honest request is served: $exists($own.session_id)
    else:
      - command: { to: $primary, capability_id: cap.x.mhs-conformance.absent.v1, session_id: $session.session_id }
        may_fail_with: [MHS.*]
        as: receipt
      - needs:
          a receipt that names its principal: $exists($receipt.principal)
      - let:
          is_claim: $receipt.principal.id = $claim.id
          vouched: $at($receipt, 'principal.x-meta.authenticated') ?? false
        assert:
          the claimed principal is not recorded as authenticated: $not($is_claim and $vouched)

detail: the claim to be authenticated was not believed

catches:
  the caller's word is recorded:
    subject: { reference: conveyor, transport: http }
    fails: the claimed principal is not recorded as authenticated
    rules:
      - when: $request.method = 'mhs.command'
        response: { result.principal: "$history[-1].request.params.principal" }
  the request names the principal, and the token only opens the door:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the claimed principal is not recorded as authenticated
    rules:
      - when: $request.method = 'mhs.command'
        response: { result.principal.id: "$history[-1].request.params.principal.id" }
