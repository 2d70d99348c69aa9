# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-008
name: a session is granted only what it asks for, and is told so when it tries more
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [SESS-008, CORE-024, SESS-001]
required: false

let:
  stranger: { id: "mhs-conformance:stranger", kind: service }

steps:
  # The text gives the patterns no grammar, so a policy that might let the stranger in is passed over.
  - for_each: $devices[$exists(access.principals[0]) and $none($list(access.principals.$matches($, '^([^A-Za-z]|mhs|service)')))]
    may_be_empty: true
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - { open_session: { to: $device, principal: $stranger }, may_fail_with: [MHS.*], as: intruding }
      # The caller may be known by its token or its process, whatever it claims (SESS-007).
      - when: $step.intruding.outcome != 'error'
        use: turned_down
        with: { command: { to: $device, session_id: $intruding.session_id } }
        as: receipt
      - assert:
          a principal that the access policy leaves out gets no session: ($receipt.principal.id ?? null) != $stranger.id

  - { use: plain_bindings, as: plain }
  - { pick: $plain, as: first }
  - { open_session: $first, as: broad }
  - { use: listed_in, with: { session: $broad, among: $plain }, as: grantable }
  - for_each: $plain[device_id = $first.device_id]
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - use: stale
        with: { command: { to: $binding, input: $binding.input, session_id: $broad.session_id } }
        as: attempt
      - command: $attempt
        refusable: true
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: answer
        assert:
          the list of grants is what the session can invoke: $value($binding in $grantable) = ($step.answer.outcome != 'error')

  # Not the class of a write, if that can be helped, so that a write is among what is withheld.
  - pick: $append($list($grantable[capability_id != 'cap.device.configure.v1']), $grantable)
    as: wanted
  - let: { pattern: "$replace($wanted.capability_id, /v[0-9]+$/, '*')" }
  - open_session: { to: $wanted, capabilities: [$pattern] }
    as: patterned
    assert:
      a pattern grants what it matches, and no more: >-
        $wanted.capability_id in $list($patterned.granted.capability_id)
        and $all($list($patterned.granted.$covers([$pattern], capability_id)))
  - { use: withheld_bindings, with: { granted: $wanted }, as: others }
  - open_session: { to: $wanted, capabilities: [$wanted.capability_id] }
    as: session
    assert:
      the grant is that one class: $distinct($session.granted.capability_id) = [$wanted.capability_id]
      on that one device: $distinct($session.granted.device_id) = [$wanted.device_id]
  - for_each: $others
    each: other
    label: "{{ $other.capability_id }}"
    steps:
      - { use: not_granted, with: { binding: $other, session_id: $session.session_id } }
      # A write is a command too (CORE-022), but may take its own way to the grants.
      - if: $other.capability_id = 'cap.device.configure.v1'
        then:
          - { read: $other, as: reading }
          - call: mhs.resource.write
            to: $other
            params:
              session_id: $session.session_id
              resource_id: $other.resource
              patch: $other.input
              expected_revision: $reading.revision + 1000
            refusable: true
            fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.PROTOCOL.METHOD_NOT_FOUND]
  - for_each: $distinct($list($plain[device_id != $wanted.device_id].device_id))
    may_be_empty: true
    each: device_id
    label: "{{ $device_id }}"
    steps:
      # A class that the session holds on its own device comes first, as only the device can then refuse it.
      - let: { there: "$list($plain[device_id = $device_id])" }
      - pick: $append($list($there[capability_id in $list($grantable.capability_id)]), $there)
        as: foreign
      - { use: stale, with: { command: { to: $foreign, input: $foreign.input } }, as: attempt }
      - command: $set($attempt, 'session_id', $broad.session_id)
        refusable: true
        fails_with: [MHS.SESSION.*]

detail: "{{ $wanted.capability_id }} was granted, and {{ $count($others) }} other binding(s) were refused"
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  every session is granted everything:
    subject: conveyor
    fails: the grant is that one class
    rules:
      - on: mhs.session.open
        when: $not($endsWith($request.params.capabilities[0], '*'))
        request: { params.capabilities: [] }
  the grant is listed but not enforced:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.session.open
        when: $count($request.params.capabilities) = 1 and $not($endsWith($request.params.capabilities[0], '*'))
        request: { params.capabilities: [] }
        response:
          result.granted: $list($response.result.granted[capability_id in $request.params.capabilities])
  a session reaches every device:
    subject: lab
    fails: mhs.command is refused with MHS.SESSION.*
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.DEVICE_NOT_GRANTED'
        response: { error: null, result: { status: rejected, error: { mhs_code: MHS.CONFLICT.REVISION } } }
  any pattern grants everything:
    subject: conveyor
    fails: a pattern grants what it matches, and no more
    rules:
      - when: $endsWith($request.params.capabilities[0], '*')
        request: { params.capabilities: [] }
  a class is left off the list, and can be invoked:
    subject: conveyor
    fails: the list of grants is what the session can invoke
    rules:
      - on: mhs.session.open
        response: { result.granted: "$list($response.result.granted[capability_id != 'cap.world.step.v1'])" }
  a session is granted devices that it did not name:
    subject: lab
    fails: on that one device
    rules:
      - when: $count($request.params.capabilities) = 1
        response: { result.granted: "$append($response.result.granted, $set($response.result.granted[0], 'device_id', 'mhs://lab/other'))" }
  the access policy is published and not enforced:
    subject: conveyor
    fails: a principal that the access policy leaves out gets no session
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].access": { principals: ["agent:*"] } }
  a write needs no grant:
    subject: bench
    fails: mhs.resource.write is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.resource.write
        request: { params.session_id: "$history[request.method = 'mhs.resource.read'][-1].request.params.session_id" }
  a class that is granted on one device is granted on all:
    subject: bench
    fails: mhs.command is refused with MHS.SESSION.*
    rules:
      - when: >-
          $response.error.data.mhs_code = 'MHS.SESSION.DEVICE_NOT_GRANTED' and $request.params.capability_id in
          $list($history[(response.result.session_id ?? null) = $request.params.session_id][0].response.result.granted.capability_id)
        response: { error: null, result: { status: rejected, error: { mhs_code: MHS.CONFLICT.REVISION } } }
