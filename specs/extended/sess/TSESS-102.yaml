# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-102
name: a grant for one resource does not extend to the class's other resources
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [CORE-024]
required: false

let:
  usable: $list($bindings[actuates and runnable and $not(stop or safe_state or hook)])

steps:
  - pick: >-
      $usable@$one.$usable[device_id = $one.device_id and capability_id = $one.capability_id and resource != $one.resource]
        .{ 'granted': $one, 'other': $ }
    as: pair
    needs: a class that is bound to two resources of a device
  - { open_session: $pair.granted, as: scout }
  - { use: listed_in, with: { session: $scout, among: [$pair.granted] } }
  - let: { granted: $pair.granted, other: $pair.other }
  - open_session:
      to: $granted
      capabilities: [{ capability_id: $granted.capability_id, resource: $granted.resource }]
    as: session
    assert:
      the grant is that one binding: $list($session.granted.(resource ?? $granted.resource)) = [$granted.resource]
  - use: stale
    with: { command: { to: $granted, input: $granted.input, session_id: $session.session_id } }
    as: allowed
  - { command: $allowed, refusable: true }
  - { use: not_granted, with: { binding: $other, session_id: $session.session_id } }

detail: "{{ $granted.capability_id }} was granted on {{ $granted.resource }} and refused on {{ $other.resource }}"
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  a grant is listed by resource and enforced by class:
    subject: bench
    fails: mhs.command is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - when: $exists($request.params.capabilities[0].resource)
        request: { "params.capabilities[0].resource": null }
        response: { result.granted: "$list($response.result.granted[resource = $request.params.capabilities[0].resource])" }
  the resource of a wish is ignored:
    subject: bench
    fails: the grant is that one binding
    rules:
      - when: $exists($request.params.capabilities[0].resource)
        request: { "params.capabilities[0].resource": null }
