# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-031
name: a gated command needs a permit, which serves one input, once
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-030, SAFE-031]
required:
  a write or invoke of a non-replay device needs a permit: $gated != []

let:
  gated: $list($bindings[gated and actuates and mode != 'replay'])

needs:
  a binding that needs a permit: { some: $gated }

steps:
  - for_each: $distinct($gated.device_id)
    each: id
    label: "{{ $id }}"
    steps:
      - pick_all: "$gated[device_id = $id]^(hardware and $not(runnable) ? 1 : 0)"
        as: own
      - { pick: $own, as: first }
      - { use: permit_serves, with: { gated: $first } }
      - for_each: $own[position != $first.position and runnable and $not(stop or safe_state) and operator_required = []]
        may_be_empty: true
        each: other
        label: "{{ $other.capability_id }} on {{ $other.resource }}"
        steps:
          - use: refused
            with:
              command: { to: $other, input: $other.input }
              codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]
      - when: $any($own.$not(runnable))
        note: "not tried, for want of a valid input: {{ $own[$not(runnable)].capability_id }}"

detail: "on {{ $count($distinct($list($gated.device_id))) }} device(s), a command ran only with its permit, for the bound input, and once"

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
  the permit has no id:
    subject: conveyor
    fails: a permit is issued
    rules:
      - on: mhs.safety.permit
        response: { result.permit_id: "" }
  an undeclared field is dropped, and the command runs:
    subject: &input_free
      reference: conveyor
      manifest:
        safety.requires_permit: [cap.world.snapshot.v1, x-cap.mhs-reference.start.v1]
        capabilities['cap.actuation.valve.v1'].requires_permit: null
        capabilities['x-cap.mhs-reference.start.v1'].limits: null
        capabilities['x-cap.mhs-reference.start.v1'].input_schema: { type: object, additionalProperties: false }
    fails: an undeclared field is refused
    rules:
      - on: mhs.command
        request: { params.input: {} }
  a permit serves any binding that takes no input:
    subject: *input_free
    fails: the permit does not serve another binding
    rules:
      - on: mhs.command
        when: $request.params.capability_id = 'x-cap.mhs-reference.start.v1'
        request: { params.capability_id: cap.world.snapshot.v1, params.resource: workcell }
