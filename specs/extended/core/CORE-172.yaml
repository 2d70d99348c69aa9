# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-172
name: after a kill, a spent command id replays its receipt, and takes no other input
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-172]
required: false

steps:
  - use: usable_probe
  - use: keeping_state
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: first }
  - { use: restarted, with: { of: $probe, killed: true } }
  - command: { to: $probe, input: $probe.input, command_id: $first.command_id }
    as: again
    assert:
      # The first may have come from a lookup, which adds the progress.
      the receipt is replayed as it was: $unset($again, 'progress') = $unset($set($first, 'replayed', true), 'progress')
      the driver is not called:
        when: $run.in_process
        that: $step.again.bridge_calls = []
  - command: { to: $probe, input: "$set($probe.input, 'mhs_conformance_stray', true)", command_id: $first.command_id }
    refusable: true
    as: other

assertions:
  another input is refused as a reuse: $step.other.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE'

detail: "{{ $probe.capability_id }} did not run a second time"

catches:
  command ids are saved only on a clean exit:
    subject: conveyor
    forgets: when killed
    fails: the receipt is replayed as it was
  the command runs again behind the old receipt:
    subject: conveyor
    fails: the driver is not called
    rules:
      - when: $response.result.replayed
        then_send: [{ method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }]
  the id is remembered, but not its input:
    subject: conveyor
    fails: another input is refused as a reuse
    rules:
      - { when: $exists($request.params.input.mhs_conformance_stray), request: { params.input.mhs_conformance_stray: null } }
