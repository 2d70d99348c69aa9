# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-107
name: a terminal e-stop can be reset by the next endpoint on the same state, unless it is replayed there
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-087, CORE-171]
required: false

steps:
  - pick: $bindings[mode = 'simulated' and $exists(device.safety.estop.terminal) and device.safety.estop.latching]
    as: target
    needs: a simulator whose e-stop latches, and is terminal
  - use: keeping_state
  - { estop: $target, as: stop }
  - { use: restarted, with: { of: $target, killed: false } }
  - use: engaged
    with: { of: $target }
    as: latched
    assert:
      the new endpoint starts latched: $latched
  - { call: mhs.safety.status, to: $target, as: status }
  - let:
      guarding: $list(($target.device.safety.interlocks ?? [])[(reset_exempt ?? false) = false].id)
      open: $missing($guarding, $list($status.interlocks[state = 'closed'].id))
  - needs:
      interlocks that let the device be reset: { none: $open, remedy: "close {{ $open }}" }
  - if: $stop.status = 'completed'
    then:
      - estop: { to: $target, command_id: $stop.command_id }
      - { use: reset_turned_away, with: { of: $target, reasons: [terminal_estop] } }
      - { use: restarted, with: { of: $target, killed: false } }
    else:
      - untested: the stop failed, so it was not replayed
        remedy: see SAFE-002
  - { use: released, with: { of: $target } }

detail: a new endpoint took the latch over, and released it

catches:
  the new endpoint starts free:
    subject: &terminal
      reference: conveyor
      manifest: { safety.estop.terminal: The stop closes the connection. }
    forgets: always
    fails: the new endpoint starts latched
  the stop is terminal for every later endpoint:
    subject: *terminal
    fails: the reset releases the latch
    rules:
      - { on: mhs.safety.reset, send: [{ method: mhs.safety.estop, params: {} }] }
  a replayed stop is not terminal:
    subject: *terminal
    fails: the reset is refused, for the right reason
    rules:
      - on: mhs.safety.estop
        when: $request.params.command_id in $list($history[request.method = 'mhs.safety.estop'].request.params.command_id)
        request: { method: mhs.safety.status }
        response: { result: "$history[request.method = 'mhs.safety.estop'][-1].response.result" }
