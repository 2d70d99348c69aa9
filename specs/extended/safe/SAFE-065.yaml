# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-065
name: the latch outlasts the session that set it, a new greeting and a new session
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-065]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { open_session: $target, as: first }
  - estop: { to: $target, session_id: $first.session_id }
  - { call: mhs.session.close, params: { session_id: $first.session_id } }
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: [$hello.mhs_version], features: [] }
  - { open_session: $target, as: second }
  - use: engaged
    with: { of: $target }
    as: still_engaged
    assert:
      the device is still latched: $still_engaged
  - { use: latch_blocks, with: { of: $target, session_id: $second.session_id } }

detail: the latch held in a new session; CORE-171 tries a restart

catches:
  the latch goes with the session:
    subject: conveyor
    fails: the device is still latched
    rules:
      - on: mhs.session.close
        send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
  a client that greets anew finds the latch released:
    subject: conveyor
    fails: the device is still latched
    rules:
      - on: mhs.hello
        when: $value('mhs.safety.estop') in $list($history.request.method)
        send:
          - { method: mhs.session.open, params: "$history[request.method = 'mhs.session.open'][0].request.params" }
          - { method: mhs.safety.reset, params: { session_id: "$sent[0].result.session_id", deadline_ms: 5000 } }
