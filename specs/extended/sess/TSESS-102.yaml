# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSESS-102
name: a grant for one resource does not extend to the class's other resources
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-024]
required: false

let:
  usable: $list($bindings[actuates and runnable and $not(stop or safe_state or hook)])
  writers: $list($usable[capability_id = 'cap.device.configure.v1'])

steps:
  - pick: >-
      $usable@$one.$usable[device_id = $one.device_id and capability_id = $one.capability_id and resource != $one.resource]
        .{ 'granted': $one, 'other': $ }
    as: pair
    needs: a class that is bound to two resources of a device
  - { open_session: $pair.granted, as: scout }
  - { use: listed_in, with: { session: $scout, among: [$pair.granted] } }
  - let:
      granted: $pair.granted
      other: $pair.other
      entries: $list($scout.granted[device_id = $granted.device_id and capability_id = $granted.capability_id])
  # An entry need not name its resource, and a policy may have withheld the other binding.
  - if: $count($entries) = 1
    then:
      - for_each: [$granted, $other]
        each: binding
        steps:
          - { use: stale, with: { command: { to: $binding, input: $binding.input, session_id: $scout.session_id } }, as: attempt }
          - { command: $attempt, refusable: true, may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED], as: answer }
        gives: $step.answer.outcome = 'error'
        as: withheld
        assert:
          one entry does not stand for two bindings: $any($withheld)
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

  # A write is a command too (CORE-022), but may take its own way to the grants.
  - let:
      writable: "$list($writers@$one.$writers[device_id = $one.device_id and resource != $one.resource].{ 'granted': $one, 'other': $ })"
  - if: $writable != []
    then:
      - let: { mine: "$writable[0].granted", theirs: "$writable[0].other" }
      - open_session:
          to: $mine
          capabilities: [{ capability_id: $mine.capability_id, resource: $mine.resource }]
        may_fail_with: [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: writing
      - { read: $theirs, as: reading }
      - when: $step.writing.outcome != 'error'
        call: mhs.resource.write
        to: $theirs
        params:
          session_id: $writing.session_id
          resource_id: $theirs.resource
          patch: $theirs.input
          expected_revision: $reading.revision + 1000
        refusable: true
        fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.PROTOCOL.METHOD_NOT_FOUND]

  # A permit names one binding too. One that is wrongly issued here is never presented.
  - let:
      gated: $list($usable[gated and mode = 'simulated'])
      twice: $list($gated@$one.$usable[device_id = $one.device_id and capability_id = $one.capability_id and resource != $one.resource].$one)
  - if: $twice != []
    then:
      - let:
          guarded: $twice[0]
          bound: $list($guarded.device.capabilities[capability_id = $guarded.capability_id].resource)
          unbound: $missing($list($guarded.device.resources.resource_id), $bound)[0] ?? 'mhs_conformance_absent'
      - permit: { to: $guarded, input: $guarded.input }
        omit: [resource, input]
        fails_with: [MHS.PROTOCOL.INVALID_PARAMS, MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.FORBIDDEN, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: vague
      - permit: { to: $guarded, input: $guarded.input, resource: $unbound }
        omit: [input]
        fails_with: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.FORBIDDEN, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: astray
      - if: $step.vague.mhs_code != 'MHS.PROTOCOL.INVALID_PARAMS' or $step.astray.mhs_code != 'MHS.SAFETY.PERMIT_INVALID'
        then:
          - untested: whether a permit must name one binding, as this run is given none
            remedy: pass approvals that the endpoint accepts with --approvals
        else:
          - assert:
              a permit without a resource is told to name one: ($vague.data.details.reason ?? null) = 'resource_required'
              a permit for an unbound resource is told the bound ones: $sort($astray.data.details.bound_resources ?? []) = $sort($bound)

detail: "{{ $granted.capability_id }} was granted on {{ $granted.resource }} and refused on {{ $other.resource }}"
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  a class has one entry, whatever it is bound to:
    subject: bench
    fails: one entry does not stand for two bindings
    rules:
      - on: mhs.session.open
        response: { result.granted: "$distinct($response.result.granted.{ 'device_id': device_id, 'capability_id': capability_id })" }
  a write needs only a grant of the class:
    subject: bench
    fails: mhs.resource.write is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - when: $request.params.capabilities[0].capability_id = 'cap.device.configure.v1'
        request: { "params.capabilities[0].resource": null }
        response: { result.granted: "$list($response.result.granted[resource = $request.params.capabilities[0].resource])" }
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
  a permit without a resource is refused with no reason:
    subject: bench
    fails: a permit without a resource is told to name one
    rules:
      - when: $response.error.data.details.reason = 'resource_required'
        response: { error.data.details: null }
  a permit for an unbound resource is refused with no details:
    subject: bench
    fails: a permit for an unbound resource is told the bound ones
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
        response: { error.data.details: null }
  a permit without a resource is for the first binding:
    subject: bench
    fails: >-
      mhs.safety.permit is refused with MHS.PROTOCOL.INVALID_PARAMS or MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.FORBIDDEN
      or MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.safety.permit
        when: $not($exists($request.params.resource))
        request: { params.resource: inlet }
