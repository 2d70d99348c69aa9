# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-005
name: a notification gets no response, and a command, write, restore or permit sent as one is not carried out
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [PROTO-005, CORE-183]
required: false

let:
  writer?: $bindings[capability_id = 'cap.device.configure.v1' and mode = 'simulated' and runnable and $not(gated)][0]
  gated?: $bindings[gated and mode = 'simulated' and runnable][0]
  stopper?: $bindings[capability_id = 'cap.motion.stop.v1' and mode = 'simulated' and runnable][0]

steps:
  - frame: { json: { jsonrpc: "2.0", method: mhs.mhs-conformance.absent, params: {} }, silent: true }
    as: faulty
    assert:
      not even a fault gets a response: $trim($faulty.text) = ''
  - frame: { json: { jsonrpc: "2.0", method: mhs.devices.get, params: { device_id: $primary.device_id & '-absent' } }, silent: true }
    as: refused
    assert:
      nor does a refusal by the method itself: $trim($refused.text) = ''
  - frame: { json: { jsonrpc: "2.0", method: mhs.devices.list, params: {} }, silent: true }
    as: listed
    assert:
      a read gets no response: $trim($listed.text) = ''
  - use: usable_probe
  - { use: command_message, with: { command: { to: $probe, input: $probe.input } }, as: message }
  - { read: $probe, as: before }
  - frame: { json: "$unset($message, 'id')", silent: true }
    refusable: true
    as: commanded
    assert:
      a command gets no response: $trim($commanded.text) = ''
  - when: ($hello.limits.max_batch ?? 64) >= 2
    frame: { json: ["$unset($message, 'id')", { jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} }] }
    refusable: true
    as: mixed
    assert:
      nor does it in a batch: $count($list($mixed.json)) <= 1
  - when: $not($probe.hardware) and ($probe.device.fidelity.snapshot_restore ?? false)
    call: mhs.snapshot
    to: $probe
    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
    as: snapshot
  - { when: $exists($snapshot.state_hash), prepare: mhs.restore, to: $probe, params: { snapshot: $snapshot }, as: restore }
  - when: $exists($restore)
    frame: { json: "$unset($restore, 'id')", silent: true }
    refusable: true
    as: restored
    assert:
      a restore gets no response: $trim($restored.text) = ''
  - read: $probe
    as: after
    assert:
      the device does not move: { when: $run.disturbance = null, that: $after.revision = $before.revision }
  # A command that changes nothing leaves the revision alone, but its id would be taken.
  - when: $exists($restore)
    call: mhs.restore
    to: $probe
    params: $restore.params
    may_fail_with: [MHS.*]
    as: redone
    assert:
      the same restore, sent as a request, runs for the first time: $not($redone.replayed ?? false)
  - use: completed
    with: { command: { to: $probe, input: $probe.input, command_id: $message.params.command_id } }
    as: receipt
    assert:
      the same command, sent as a request, runs for the first time: $not($receipt.replayed ?? false)
  # A plain stop shares most of the e-stop's exemptions, but not this one.
  - if: $exists($stopper)
    then:
      - { use: command_message, with: { command: { to: $stopper, input: $stopper.input } }, as: stop }
      - { frame: { json: "$unset($stop, 'id')", silent: true }, refusable: true }
      - command: { to: $stopper, input: $stopper.input, command_id: $stop.params.command_id }
        as: stopped
        assert:
          the same stop, sent as a request, runs for the first time: $not($stopped.replayed ?? false)
  - if: $exists($writer)
    then:
      - { prepare: mhs.resource.write, to: $writer, params: { resource_id: $writer.resource, patch: $writer.input }, as: write }
      - frame: { json: "$unset($write, 'id')", silent: true }
        refusable: true
        as: dropped
        assert:
          a write gets no response: $trim($dropped.text) = ''
      - call: mhs.resource.write
        to: $writer
        params: $write.params
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: written
        assert:
          the same write, sent as a request, runs for the first time: $not($written.replayed ?? false)
  - if: $exists($gated)
    then:
      - { open_session: $gated, as: session }
      - permit: { to: $gated, input: $gated.input, session_id: $session.session_id }
        may_fail_with: [MHS.SAFETY.*, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: permit
      - { call: mhs.safety.status, to: $gated, params: { session_id: $session.session_id }, as: earlier }
      - frame: { json: { jsonrpc: "2.0", method: mhs.safety.permit, params: $step.permit.params }, silent: true }
        refusable: true
        as: asked
        assert:
          a permit gets no response: $trim($asked.text) = ''
      - call: mhs.safety.status
        to: $gated
        params: { session_id: $session.session_id }
        as: status
        assert:
          no second permit is issued:
            none: $missing($list($status.permits.permit_id), $list($earlier.permits.permit_id))

detail: "{{ $probe.capability_id }} ran only as a request"

catches:
  a command without an id is carried out:
    subject: conveyor
    fails: the device does not move
    rules:
      - on: mhs.command
        when: $not($exists($request.id))
        then_send: [{ method: mhs.command, params: $request.params }]
  a command without an id is carried out in a batch:
    subject: conveyor
    fails: the device does not move
    rules:
      - when: $type($request) = 'array'
        then_send: [{ method: mhs.command, params: "$request[0].params" }]
  a restore without an id is carried out:
    subject: conveyor
    fails: the device does not move
    rules:
      - on: mhs.restore
        when: $not($exists($request.id))
        then_send: [{ method: mhs.restore, params: $request.params }]
  a notification is answered:
    subject: conveyor
    fails: a read gets no response
    rules:
      - on: mhs.devices.list
        when: $not($exists($request.id))
        request: { id: made-up }
  a notification of an unknown method gets an error:
    subject: conveyor
    fails: not even a fault gets a response
    rules:
      - { on: mhs.mhs-conformance.absent, request: { id: made-up } }
  a write without an id is carried out:
    subject: bench
    fails: the same write, sent as a request, runs for the first time
    rules:
      - on: mhs.resource.write
        when: $not($exists($request.id))
        then_send: [{ method: mhs.resource.write, params: $request.params }]
  a permit without an id is issued:
    subject: conveyor
    fails: no second permit is issued
    rules:
      - on: mhs.safety.permit
        when: $not($exists($request.id))
        then_send: [{ method: mhs.safety.permit, params: $request.params }]
  a command without an id is answered with an error:
    subject: conveyor
    fails: a command gets no response
    rules:
      - on: mhs.command
        when: $not($exists($request.id))
        request: { id: made-up, params.deadline_ms: 0 }
  a command without an id is answered with an error in a batch:
    subject: conveyor
    fails: nor does it in a batch
    rules:
      - when: $type($request) = 'array'
        request: { "[0].id": made-up, "[0].params.deadline_ms": 0 }
  a restore without an id is answered with an error:
    subject: conveyor
    fails: a restore gets no response
    rules:
      - { on: mhs.restore, request: { id: made-up, params.deadline_ms: 0 } }
  a write without an id is answered with an error:
    subject: bench
    fails: a write gets no response
    rules:
      - { on: mhs.resource.write, request: { id: made-up, params.deadline_ms: 0 } }
  a permit without an id is answered:
    subject: conveyor
    fails: a permit gets no response
    rules:
      - { on: mhs.safety.permit, when: $not($exists($request.id)), request: { id: made-up } }
  a command without an id is carried out, and the revision does not show it:
    subject: conveyor
    fails: the same command, sent as a request, runs for the first time
    rules:
      - on: mhs.command
        when: $not($exists($request.id))
        then_send: [{ method: mhs.command, params: $request.params }]
      - { on: mhs.resource.read, response: { result.revision: 0 } }
  a restore without an id is carried out, and the revision does not show it:
    subject: conveyor
    fails: the same restore, sent as a request, runs for the first time
    rules:
      - on: mhs.restore
        when: $not($exists($request.id))
        then_send: [{ method: mhs.restore, params: $request.params }]
      - { on: mhs.resource.read, response: { result.revision: 0 } }
  every stop class is let through without an id:
    subject: arm
    fails: the same stop, sent as a request, runs for the first time
    rules:
      - when: $not($exists($request.id)) and $request.params.capability_id = 'cap.motion.stop.v1'
        then_send: [{ method: mhs.command, params: $request.params }]
  the error of a method is sent although nobody asked:
    subject: conveyor
    fails: nor does a refusal by the method itself
    rules:
      - { on: mhs.devices.get, when: $not($exists($request.id)), request: { id: made-up } }
