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
  - { permit: { to: $gated, input: $gated.input, ttl_s: 60 }, as: permit }
  - { use: scope_stated, with: { permit: $permit, of: $gated, ttl_s: 60 } }
  - { use: refused_elsewhere, with: { permit_id: $permit.permit_id, of: $gated }, as: others }
  # Those refusals have not spent it.
  - { use: completed, with: { command: { to: $gated, input: $gated.input, permit_id: $permit.permit_id } } }
  - use: refused_by_twin
  - { use: no_permit_for_wrong_resource, with: { of: $gated } }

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
    fails: mhs.safety.permit is refused with MHS.*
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
  every permit names the endpoint, and no session says whose it is:
    subject: conveyor
    fails: it names the principal of the session
    rules:
      - { on: mhs.session.open, response: { result.principal: null } }
      - { on: mhs.safety.permit, when: $exists($response.result), response: { result.scope.principal: endpoint } }
  a permit serves every device of its session:
    subject: { reference: bench, manifest: { safety.requires_permit: [cap.world.reset.v1] } }
    fails: the receipt is a refusal
    rules:
      - when: >-
          $exists($request.params.permit_id)
          and $history[request.method = 'mhs.safety.permit'][-1].request.params.capability_id = 'cap.world.reset.v1'
        request: { params.device_id: "$history[request.method = 'mhs.safety.permit'][-1].request.params.device_id" }
