# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-031
name: a gated command needs a permit, which serves one input, once
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-030, SAFE-031]
required:
  a write or invoke of a non-replay device needs a permit: $exists($gated)

let:
  gated?: $bindings[gated and actuates and mode != 'replay'][0]

needs:
  a binding that needs a permit: $exists($gated)
  approvals for a permit on hardware:
    that: $run.has_approvals or $not($gated.hardware)
    remedy: pass the operator's approvals with --approvals
  two valid inputs for it, unless it takes none:
    that: >-
      $exists($gated.input) and ($gated.input_free ? $gated.input = {} : $exists($gated.alternate))
    remedy: give {{ $gated.capability_id }} a valid input and an alternate in --fixtures

steps:
  - use: refused
    with:
      command: { to: $gated, input: $gated.input }
      codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]
  - permit: { to: $gated, input: $gated.input }
    as: permit
    assert:
      a permit is issued: $type($permit.permit_id) = 'string' and $permit.permit_id != ''
  - let:
      bound: { to: $gated, input: $gated.input, permit_id: $permit.permit_id }

  # The other input goes first: once the permit is spent, any refusal would look right.
  - if: $gated.input_free
    then:
      - { use: input_free_permit, with: { gated: $gated, permit_id: $permit.permit_id } }
    else:
      - use: refused
        with:
          command: $set($bound, 'input', $gated.alternate)
          codes: [MHS.SAFETY.PERMIT_INVALID]
  - { use: carried_out, with: { command: $bound } }
  - { use: refused, with: { command: $bound, codes: [MHS.SAFETY.PERMIT_INVALID] } }

detail: "{{ $gated.capability_id }} ran only with its permit, only for the bound input, and only once"

catches:
  no permit is needed after all:
    subject: conveyor
    fails: the receipt is a refusal
    really:
      safety.requires_permit: null
      capabilities['cap.actuation.valve.v1'].requires_permit: null
  a permit serves any input:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id)
        request:
          params.input: $history[request.method = 'mhs.safety.permit'][0].request.params.input
  a permit is never spent:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id) and 'completed' in $list($history.(response.result.status ?? null))
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][0].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
