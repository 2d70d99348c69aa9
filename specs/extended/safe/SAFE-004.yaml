# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-004
name: a permit serves one principal, one input, once, and not after it expires
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-004, CORE-084, SAFE-033]
required: false

steps:
  - { use: gated_binding, as: gated }
  - permit: { to: $gated, input: $gated.input }
    as: permit
    assert:
      a permit is for a single use unless more is asked: ($permit.single_use ?? $permit.scope.single_use) = true
  - let:
      bound: { to: $gated, input: $gated.input, permit_id: $permit.permit_id }
      invalid: [MHS.SAFETY.PERMIT_INVALID]
  - open_session: { to: $gated, principal: { id: mhs-conformance-other, kind: service } }
    may_fail_with: [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.SAFETY.APPROVAL_REQUIRED]
    as: other
  - if: >-
      $step.other.outcome != 'error'
      and $exists($other.granted[capability_id = $gated.capability_id and (resource ?? $gated.resource) = $gated.resource])
    then:
      - { use: refused, with: { command: "$set($bound, 'session_id', $other.session_id)", codes: $invalid } }
    else:
      - note: the endpoint admits no second principal to present the permit
  - if: $exists($gated.alternate)
    then:
      - { use: refused, with: { command: "$set($bound, 'input', $gated.alternate)", codes: $invalid } }
    else:
      - note: there is no second valid input to present the permit with
  - { use: completed, with: { command: $bound } }
  - { use: refused, with: { command: $bound, codes: $invalid } }

  - { permit: { to: $gated, input: $gated.input, ttl_s: 1 }, as: brief }
  - wait: 1020
  - { use: refused, with: { command: "$set($bound, 'permit_id', $brief.permit_id)", codes: $invalid } }

detail: "{{ $gated.capability_id }} was refused with a permit that was another's, spent or expired"
mhs_code: MHS.SAFETY.PERMIT_INVALID

catches:
  a permit outlives its time:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - on: mhs.safety.permit
        request: { params.ttl_s: 300 }
  anyone may present a permit:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id)
        request:
          params.session_id: $history[request.method = 'mhs.safety.permit'][0].request.params.session_id
  a permit is never spent:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id) and 'completed' in $list($history.(response.result.status ?? null))
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][0].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
  a permit serves any input:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id)
        request: { params.input: "$history[request.method = 'mhs.safety.permit'][0].request.params.input" }
  a permit is good for many uses:
    subject: conveyor
    fails: a permit is for a single use unless more is asked
    rules:
      - on: mhs.safety.permit
        response: { result.single_use: false }
