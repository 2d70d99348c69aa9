# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-103
name: a session for which nothing can be granted is refused
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [SESS-001, CORE-024]
required: false

steps:
  - open_session: { to: $primary, capabilities: [cap.mhs-conformance.absent.v1] }
    # The class is both ungrantable and unknown, and the text gives each a code.
    fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.CAPABILITY.UNKNOWN]
    as: refusal
  # What follows asks for a class that the access policy allows, so the policy explains no refusal.
  - { open_session: $primary, as: scout }
  - { use: listed_in, with: { session: $scout, among: $bindings }, as: grantable }
  - { pick: $grantable, as: wanted }
  - let:
      bound: $list($wanted.device.capabilities[capability_id = $wanted.capability_id].resource)
      unbound: $missing($list($wanted.device.resources.resource_id), $bound)
  - for_each: $append(['mhs_conformance_absent'], $list($unbound[0]))
    each: resource
    label: "{{ $resource }}"
    steps:
      - open_session: { to: $wanted, capabilities: [{ capability_id: $wanted.capability_id, resource: $resource }] }
        fails_with: [MHS.CAPABILITY.NOT_BOUND]
  - open_session: { to: $wanted, capabilities: [cap.mhs-conformance.absent.v1, $wanted.capability_id] }
    may_fail_with: [MHS.CAPABILITY.UNKNOWN]
    as: partial
    assert:
      of a wish that can be met in part, that part is granted:
        when: $step.partial.outcome != 'error'
        that: $distinct($list($partial.granted.capability_id)) = [$wanted.capability_id]

detail: a class that does not exist was not granted, nor was a resource that a class is not bound to
mhs_code: $step.refusal.mhs_code

catches:
  what is asked for is ignored, and everything granted:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED or MHS.CAPABILITY.UNKNOWN
    rules:
      - on: mhs.session.open
        request: { params.capabilities: [] }
  the resource of a wish is not looked up:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.CAPABILITY.NOT_BOUND
    rules:
      - when: $exists($request.params.capabilities[0].resource)
        request: { "params.capabilities[0].resource": null }
  an unbound resource merely matches nothing:
    subject: conveyor
    fails: mhs.session.open is refused with MHS.CAPABILITY.NOT_BOUND
    rules:
      - when: $response.error.data.mhs_code = 'MHS.CAPABILITY.NOT_BOUND'
        response: { error.data.mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED }
  any resource of the device will do:
    subject: bench
    fails: mhs.session.open is refused with MHS.CAPABILITY.NOT_BOUND
    rules:
      - when: $request.params.capabilities[0].resource != 'mhs_conformance_absent'
        request: { "params.capabilities[0].resource": null }
  one class that cannot be granted spoils the whole wish:
    subject: conveyor
    fails: mhs.session.open is answered without an error
    rules:
      - when: &mixed $count($request.params.capabilities) = 2 and $request.params.capabilities[0] = 'cap.mhs-conformance.absent.v1'
        request: { params.capabilities: [cap.mhs-conformance.absent.v1] }
  one class that can be granted carries the whole wish:
    subject: conveyor
    fails: of a wish that can be met in part, that part is granted
    rules:
      - when: *mixed
        response:
          result.granted: $append($response.result.granted, $set($response.result.granted[0], 'capability_id', $request.params.capabilities[0]))
