# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-171
name: the latch outlasts a kill and a clean restart, unconfirmed, and so does its reset
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-171, CORE-082, SAFE-065]
required: false

steps:
  - use: keeping_state
  - { use: latching_simulators, as: simulators }
  - let: { target: "$simulators[0]", other?: "$simulators[1]" }
  - estop: $target
    as: stop
    assert:
      the stop reports no failure to save its latch: ($stop.output.latch_persisted ?? true) = true
  # All devices share one latch file, so saving one latch, or its reset, may lose another.
  - { estop: $other, when: $exists($other) }
  - for_each: [true, false]
    each: killed
    label: "after {{ $killed ? 'a kill' : 'a clean exit' }}"
    steps:
      - { use: restarted, with: { of: $target, killed: $killed } }
      - call: mhs.safety.status
        to: $target
        as: status
        assert:
          the device is still latched: $status.estop.engaged
          the latch is shown as restored, and not confirmed: >-
            ($status.estop.restored ?? null) = true and ($status.estop.confirmed ?? null) = false
  - { open_session: $target, as: session }
  - { use: latch_blocks, with: { of: $target, session_id: $session.session_id } }
  - if: $stop.status = 'completed'
    then:
      - estop: { to: $target, command_id: $stop.command_id }
      - poll: { call: mhs.safety.status, to: $target }
        until: $replayed.estop.confirmed ?? false
        as: replayed
        assert:
          a replay of the latching e-stop confirms a restored latch: $replayed.estop.engaged and ($replayed.estop.confirmed ?? false)
      # It takes one more restart, which is quick only in-process.
      - if: $run.in_process
        then:
          - { use: restarted, with: { of: $target, killed: false } }
          - { call: mhs.safety.status, to: $target, as: anew }
          - estop: $target
          - poll: { call: mhs.safety.status, to: $target }
            until: $renewed.estop.confirmed ?? false
            as: renewed
            assert:
              so does a new e-stop, once a restart has undone that: ($anew.estop.confirmed ?? null) = false and ($renewed.estop.confirmed ?? false)
  - { use: released, with: { of: $target } }
  - { use: restarted, with: { of: $target, killed: true } }
  - use: engaged
    with: { of: $target }
    as: latched
    assert:
      a latch that was reset stays released: $not($latched)
  - when: $exists($other)
    use: engaged
    with: { of: $other }
    as: kept
    assert:
      another device's latch outlasts that reset: $kept

detail: the latch held over two restarts, and its reset over a third

catches:
  the latch could not be written:
    subject: conveyor
    fails: the stop reports no failure to save its latch
    rules:
      - { on: mhs.safety.estop, response: { result.output.latch_persisted: false } }
  the latch is saved only on a clean exit:
    subject: conveyor
    forgets: when killed
    fails: the device is still latched
  a restored latch passes for a stop that has been made:
    subject: conveyor
    fails: the latch is shown as restored, and not confirmed
    rules:
      - { when: $response.result.estop.restored, response: { result.estop.confirmed: true } }
  a restored latch is shown, and holds nothing back:
    subject: conveyor
    fails: the latch refuses the command
    rules:
      - on: mhs.command
        send: [{ method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }]
  a reset is not saved:
    subject: conveyor
    fails: a latch that was reset stays released
    rules:
      - on: mhs.hello
        when: $count($list($history[request.method = 'mhs.safety.reset'])) > 0
        then_send: [{ method: mhs.safety.estop, params: {} }]
  a replayed e-stop is answered from the journal alone:
    subject: conveyor
    fails: a replay of the latching e-stop confirms a restored latch
    rules:
      - on: mhs.safety.estop
        when: $request.params.command_id in $list($history[request.method = 'mhs.safety.estop'].request.params.command_id)
        request: { method: mhs.safety.status }
        response: { result: "$history[request.method = 'mhs.safety.estop'][-1].response.result" }
  an e-stop of a latched device runs no stop:
    subject: conveyor
    fails: so does a new e-stop, once a restart has undone that
    rules:
      - on: mhs.safety.estop
        when: $count($list($history[request.method = 'mhs.safety.estop'])) = 2
        request: { method: mhs.safety.status }
        response: { result: "$history[request.method = 'mhs.safety.estop'][-1].response.result" }
  a reset empties the latch file:
    subject: lab
    fails: another device's latch outlasts that reset
    rules:
      - on: mhs.safety.status
        when: $exists($history[request.method = 'mhs.safety.reset'])
        response: { result.estop.engaged: false }
