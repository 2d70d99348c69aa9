# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-004
name: a command_id that is used again with another input is refused
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-004]
required:
  there is a probe: $exists($probe)

let:
  # The id is looked up before the input is validated (CORE-060), so any other input will do.
  other: $probe.alternate ?? $set($probe.input, 'x-mhs-conformance-alternate', 1)

steps:
  - use: usable_probe
  - { use: carried_out, with: { command: { to: $probe, input: $probe.input } }, as: first }
  - { read: $probe, at_rest: true, as: between }
  - command: { to: $probe, input: $other, command_id: $first.command_id }
    refusable: true
    may_fail_with: [MHS.CONFLICT.COMMAND_ID_REUSE]
    as: second
  - { read: $probe, at_rest: true, as: after }

assertions:
  it is refused as a reuse: >-
    $step.second.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE' and $step.second.outcome in ['rejected', 'failed', 'error']
  the device does not move again: $after.revision = $between.revision
  the state stays:
    when: $probe.stands_still
    that: $after.state_hash = $between.state_hash

detail: the second input was refused, and nothing changed
mhs_code: MHS.CONFLICT.COMMAND_ID_REUSE

catches:
  command ids are not remembered:
    subject: conveyor
    fails: it is refused as a reuse
    rules:
      - on: mhs.command
        request: { params.command_id: $ulid() }
  it runs the command that it says it refuses:
    subject: conveyor
    fails: the device does not move again
    rules:
      - when: $response.result.status = 'rejected'
        then_send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
  the refused command runs, and the revision does not show it:
    subject: conveyor
    fails: the state stays
    rules:
      - when: $response.result.status = 'rejected'
        then_send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
      - on: mhs.resource.read
        response: { result.revision: 0 }
