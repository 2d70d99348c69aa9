# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-005
name: a notification gets no response, and a command or restore sent as one is not carried out
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [PROTO-005]
required: false

steps:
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
  - when: $not($probe.hardware) and ($probe.device.fidelity.snapshot_restore ?? false)
    call: mhs.snapshot
    to: $probe
    as: snapshot
  - when: $exists($snapshot)
    frame:
      silent: true
      json:
        jsonrpc: "2.0"
        method: mhs.restore
        params: "$merge([$step.snapshot.params, {'snapshot': $snapshot, 'command_id': $ulid()}])"
    refusable: true
  - read: $probe
    as: after
    assert:
      the device does not move: $after.revision = $before.revision
  # A command that changes nothing leaves the revision alone, but its id would be taken.
  - use: completed
    with: { command: { to: $probe, input: $probe.input, command_id: $message.params.command_id } }
    as: receipt
    assert:
      the same command, sent as a request, runs for the first time: $not($receipt.replayed ?? false)

detail: "{{ $probe.capability_id }} ran only as a request"

catches:
  a command without an id is carried out:
    subject: conveyor
    fails: the device does not move
    rules:
      - on: mhs.command
        when: $not($exists($request.id))
        then_send: [{ method: mhs.command, params: $request.params }]
  a restore without an id is carried out:
    subject: conveyor
    fails: the device does not move
    rules:
      - on: mhs.restore
        then_send: [{ method: mhs.restore, params: $request.params }]
  a notification is answered:
    subject: conveyor
    fails: a read gets no response
    rules:
      - when: $not($exists($request.id))
        request: { id: made-up }
