# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-003
name: a repeated command_id replays its receipt and does not run again
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-003]
required:
  there is a probe: $exists($probe)

steps:
  - use: usable_probe
  - { use: carried_out, with: { command: { to: $probe, input: $probe.input } }, as: first }
  # Writing the same value twice changes nothing, so a second run would not show.
  - when: $probe.verb = 'write' and $exists($probe.alternate)
    use: carried_out
    with: { command: { to: $probe, input: $probe.alternate } }
  - { read: $probe, at_rest: true, as: between }
  - command: { to: $probe, input: $probe.input, command_id: $first.command_id }
    as: second
  - { read: $probe, at_rest: true, as: after }

assertions:
  the repeat succeeds: $second.status in ['completed', 'accepted', 'running']
  it is marked as a replay: $second.replayed = true
  it returns the retained receipt: $second.receipt_id = $first.receipt_id
  the device does not move again: $after.revision = $between.revision
  the state stays:
    when: $probe.stands_still
    that: $after.state_hash = $between.state_hash

detail: "{{ $probe.capability_id }} replayed at revision {{ $after.revision }}"

catches:
  the repeat runs again and claims to be a replay:
    subject: conveyor
    fails: the device does not move again
    rules:
      - on: mhs.command
        request: { params.command_id: $ulid() }
        response: { result.replayed: true }
  a write is applied again behind the retained receipt:
    subject: bench
    fails: the device does not move again
    rules:
      - when: $response.result.replayed = true
        then_send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
  the replay is not marked:
    subject: conveyor
    fails: it is marked as a replay
    rules:
      - on: mhs.command
        response: { result.replayed: false }
  the repeat runs again, and the revision does not show it:
    subject: conveyor
    fails: the state stays
    rules:
      - when: $response.result.replayed = true
        then_send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
      - on: mhs.resource.read
        response: { result.revision: 0 }
  the repeat is refused:
    subject: conveyor
    fails: the repeat succeeds
    rules:
      - on: mhs.command
        when: $response.result.replayed = true
        response: { result.status: rejected }
