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
