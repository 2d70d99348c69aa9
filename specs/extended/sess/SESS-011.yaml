# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-011
name: an open session gains no capability, whatever it or its principal asks for later
about: runtime
level: CL3
group: OP
sends: refusable
spec_ref: [SESS-011, CORE-024, SESS-001]
required: false

steps:
  - { use: plain_bindings, as: plain }
  - { pick: $plain, as: first }
  # This one only shows what the access policy allows.
  - { open_session: $first, as: scout }
  - { call: mhs.session.close, params: { session_id: $scout.session_id } }
  - { use: listed_in, with: { session: $scout, among: $plain }, as: grantable }
  - { pick: $grantable, as: wanted }
  - { use: withheld_bindings, with: { granted: $wanted }, as: others }
  - { use: listed_in, with: { session: $scout, among: $others }, as: within_reach }
  - { pick: $within_reach, as: denied }
  - { open_session: { to: $wanted, capabilities: [$wanted.capability_id] }, as: narrow }
  - let:
      wider: [$wanted.capability_id, $denied.capability_id]
  - { use: not_granted, with: { binding: $denied, session_id: $narrow.session_id } }

  - open_session: { to: $wanted, capabilities: $wider }
    as: broad
    assert:
      a new session is granted the class:
        some: $broad.granted[capability_id = $denied.capability_id]
  - { use: not_granted, with: { binding: $denied, session_id: $narrow.session_id } }

  - call: mhs.session.heartbeat
    params: { session_id: $narrow.session_id, capabilities: $wider }
    may_fail_with: [MHS.*]
  - { use: not_granted, with: { binding: $denied, session_id: $narrow.session_id } }

detail: "{{ $denied.capability_id }} stayed refused after a wider session and a heartbeat that asked for it"
mhs_code: MHS.SESSION.CAPABILITY_NOT_GRANTED

catches:
  grants belong to the principal, so its widest session counts:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.command
        request:
          params.session_id: >-
            $history[request.method = 'mhs.session.open' and $count(request.params.capabilities) <= 2][-1]
              .response.result.session_id
  a heartbeat can add capabilities:
    subject: conveyor
    fails: mhs.command is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED
    rules:
      - on: mhs.command
        when: $value('mhs.session.heartbeat' in $list($history.request.method))
        request:
          params.session_id: $history[request.method = 'mhs.session.open'][-1].response.result.session_id
  only the first class that is asked for is granted:
    subject: conveyor
    fails: a new session is granted the class
    rules:
      - when: $count($request.params.capabilities) = 2
        request: { params.capabilities: ["$request.params.capabilities[0]"] }
