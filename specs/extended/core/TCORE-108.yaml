# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-108
name: a command that was in flight at a kill is unknown afterwards, and does not run again
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-172]
required: false

steps:
  - { use: slow_commands, as: slow }
  # One that is answered as unknown may never be sent again (CON-024).
  - pick: $slow[to.long_running and $not(to.gated)]
    as: slow_one
    needs: a long-running command that needs no permit
  - use: keeping_state
  - let: { command: "$set($slow_one, 'command_id', $ulid())" }
  - { use: under_way, with: { command: $command } }
  - { use: restarted, with: { of: $command.to, killed: true } }
  - { command: "$set($command, 'deadline_ms', 1000)", as: again }
  - let: { finished: $again.status = 'completed' and ($again.replayed ?? false) }
  # It may have ended just before the kill, but not since.
  - when: $finished
    call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: [$hello.mhs_version], features: [] }
    as: greeting
    assert:
      the new endpoint does not finish the command:
        when: $exists($again.ended_at) and $exists($greeting.started_at)
        that: $toMillis($again.ended_at) <= $toMillis($greeting.started_at)
  - needs:
      a command that was still running at the kill:
        that: $not($finished)
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
      a command that had not reached its maximum duration by then:
        that: $not(($again.replayed ?? false) and ($again.cancellation.reason ?? null) = 'max_duration_ms exceeded')
        remedy: run again when the endpoint has less to do

assertions:
  its outcome is unknown, for the restart: >-
    $again.status = 'unknown' and $step.again.mhs_code = 'MHS.OUTCOME.UNKNOWN' and $again.error.retryable = false
    and ($again.error.details.reason ?? null) = 'endpoint_restarted'
  the driver is not called:
    when: $run.in_process
    that: $step.again.bridge_calls = []

detail: "{{ $command.to.capability_id }} was not taken up again"
mhs_code: MHS.OUTCOME.UNKNOWN

catches:
  the lost command is offered for a retry:
    subject: bench
    fails: its outcome is unknown, for the restart
    rules:
      - { when: $response.result.status = 'unknown', response: { result.error.retryable: true } }
  nothing is written before the driver is called:
    subject: bench
    forgets: when killed
    fails: the driver is not called
  what the journal shows as begun is done again at the start:
    subject: bench
    fails: the new endpoint does not finish the command
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.status: completed, result.replayed: true, result.error: null, result.ended_at: $clock() }
      - { on: mhs.session.heartbeat, delay: 5 }
