# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-008
name: a session is granted only what it asks for, and is told so when it tries more
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [SESS-008]
required: false

steps:
  - { use: plain_bindings, as: plain }
  - { pick: $plain, as: wanted }
  - { use: withheld_bindings, with: { granted: $wanted }, as: others }
  - open_session: { to: $wanted, capabilities: [$wanted.capability_id] }
    as: session
    assert:
      the grant is that one class: $distinct($session.granted.capability_id) = [$wanted.capability_id]
      on that one device: $distinct($session.granted.device_id) = [$wanted.device_id]
  - use: unhindered
    with: { command: { to: $wanted, input: $wanted.input, session_id: $session.session_id } }
  - for_each: $others
    each: other
    label: "{{ $other.capability_id }}"
    steps:
      - { use: not_granted, with: { binding: $other, session_id: $session.session_id } }

detail: "{{ $wanted.capability_id }} was granted, and {{ $count($others) }} other binding(s) were refused"
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  every session is granted everything:
    subject: conveyor
    fails: the grant is that one class
    rules:
      - on: mhs.session.open
        request: { params.capabilities: [] }
  the grant is listed but not enforced:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.session.open
        when: $count($request.params.capabilities) = 1
        request: { params.capabilities: [] }
        response:
          result.granted: $list($response.result.granted[capability_id in $request.params.capabilities])
