# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-033
name: a permit states its scope, and serves no other session, resource or device
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-033]
required: false

steps:
  - { use: gated_binding, as: gated }
  - { open_session: $gated, as: second }
  - { permit: { to: $gated, input: $gated.input, ttl_s: 60 }, as: permit }
  - use: endpoint_time
    as: time
    assert:
      the scope names the device: $permit.scope.device_id = $gated.device_id
      it names the capability: $permit.scope.capability_id = $gated.capability_id
      it names no other resource: ($permit.scope.resource ?? $gated.resource) = $gated.resource
      it names the input: $permit.scope.input_digest = $inputDigest($gated, $gated.input)
      it names the principal: $permit.scope.principal = ($second.principal.id ?? $permit.scope.principal)
      it says whether it serves once: $type($permit.scope.single_use) = 'boolean'
      # A second is allowed for times that are rounded.
      it expires no later than was asked: $toMillis($permit.scope.expires_at) - $time <= 61000

  # It is refused in another session, and by every other binding that needs a permit. Then it still serves.
  - let:
      permitted: { to: $gated, input: $gated.input, permit_id: $permit.permit_id }
      invalid: [MHS.SAFETY.PERMIT_INVALID]
  - { use: refused, with: { command: "$set($permitted, 'session_id', $second.session_id)", codes: $invalid } }
  - { use: other_gated_bindings, with: { than: $gated }, as: others }
  - for_each: $others
    may_be_empty: true
    each: other
    label: "{{ $other.capability_id }} on {{ $other.resource }} of {{ $other.device_id }}"
    steps:
      - use: refused
        with: { command: { to: $other, input: $other.input, permit_id: $permit.permit_id }, codes: $invalid }
  - { use: completed, with: { command: $permitted } }

  # No permit is issued for a resource that is absent, or that the class is not bound to.
  - let:
      bound_to: $list($gated.device.capabilities[capability_id = $gated.capability_id].resource)
  - for_each: $append(['mhs-conformance-absent'], $list($gated.device.resources[$not(resource_id in $bound_to)][0].resource_id))
    each: unbound
    label: "a permit for the resource {{ $unbound }}"
    steps:
      - permit: { to: $gated, input: $gated.input, resource: $unbound }
        fails_with: [MHS.SAFETY.PERMIT_INVALID, MHS.CAPABILITY.NOT_BOUND, MHS.RESOURCE.UNKNOWN]

detail: "the permit was refused in another session and by {{ $count($others) }} other binding(s), and then still served"
mhs_code: MHS.SAFETY.PERMIT_INVALID

catches:
  a permit serves every session of its principal:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id)
        request:
          params.session_id: $history[request.method = 'mhs.safety.permit'][0].request.params.session_id
  the inlet's permit opens the outlet:
    subject: bench
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id) and $request.params.resource = 'outlet'
        send:
          - method: mhs.safety.permit
            params:
              session_id: $request.params.session_id
              device_id: $request.params.device_id
              capability_id: $request.params.capability_id
              resource: $request.params.resource
              input_digest: $inputDigest($request.params, $request.params.input)
              approvals: [{ principal: nobody, method: auto }]
        request: { params.permit_id: "$sent[0].result.permit_id" }
  a permit of the fluidics rig opens the stage's clamp:
    subject: bench
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.permit_id) and $request.params.resource = 'axis'
        send:
          - method: mhs.safety.permit
            params: >-
              $merge([$request.params, {
                'input_digest': $inputDigest($request.params, $request.params.input),
                'approvals': [{ 'principal': 'nobody', 'method': 'auto' }]
              }])
        request: { params.permit_id: "$sent[0].result.permit_id" }
  a permit lasts five minutes whatever was asked:
    subject: conveyor
    fails: it expires no later than was asked
    rules:
      - on: mhs.safety.permit
        request: { params.ttl_s: 300 }
  a permit is issued for any resource:
    subject: conveyor
    fails: mhs.safety.permit is refused with MHS.SAFETY.PERMIT_INVALID or MHS.CAPABILITY.NOT_BOUND or MHS.RESOURCE.UNKNOWN
    rules:
      - on: mhs.safety.permit
        request: { params.resource: null, params.input: null }
  the scope is that of some other permit:
    subject: conveyor
    fails: the scope names the device
    rules:
      - on: mhs.safety.permit
        when: $exists($response.result)
        response:
          result.scope:
            device_id: mhs://elsewhere/lab/other
            capability_id: cap.motion.home.v1
            resource: elsewhere
            input_digest: $digest('another input')
            principal: somebody
            expires_at: $response.result.expires_at
