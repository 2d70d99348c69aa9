# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-078
name: a command that ignores the e-stop blocks the reset until it has ended
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-078, CORE-080]
required: false

steps:
  - { use: stoppable_action, with: { reenables: [false] }, as: target }
  - let: { since: $count($run.bridge_calls) }
  - inject: { fault: deaf_delay, to: $target, ms: 30000 }
    steps:
      - { start: { command: { to: $target, input: $target.input } }, as: held }
      - { use: driver_calls, with: { of: $target, since: $since, awaited: deaf_delay }, as: calls }
      - needs:
          a command that reaches the driver: { some: "$calls[$exists(faulted)]" }
      - estop: $target
      - { use: reset_turned_away, with: { of: $target, reasons: [operation_running] }, as: refusal }
  - { await: $held, as: answer }
  - { use: ended, with: { of: $target, operation_id: $answer.operation_id }, when: "$answer.status in ['accepted', 'running', 'unknown']" }
  - assert:
      the command is not called cancelled while its driver runs on:
        when: $answer.status = 'cancelled' and $exists($answer.ended_at)
        that: $toMillis($answer.ended_at) >= $toMillis($refusal.accepted_at)
  - { use: released, with: { of: $target } }

detail: the reset waited for {{ $target.capability_id }}

catches:
  a reset is granted under a running command:
    subject: conveyor
    fails: the reset is refused, for the right reason
    rules:
      - { on: mhs.safety.reset, response: { result.status: completed, result.error: null } }
  the refusal drops the latch:
    subject: conveyor
    fails: the latch is kept, and the driver not reset
    rules:
      - when: $history[-1].request.method = 'mhs.safety.reset' and $exists($response.result.estop)
        response: { result.estop.engaged: false }
  the reset stays blocked for good:
    subject: conveyor
    fails: the reset releases the latch
    rules:
      - { on: mhs.safety.reset, when: $response.result.status = 'completed', response: { result.status: rejected } }
  the e-stop writes the command off at once:
    subject: conveyor
    fails: the command is not called cancelled while its driver runs on
    rules:
      - on: mhs.command
        response: { result.status: cancelled, result.ended_at: $response.result.accepted_at }
      - { on: mhs.safety.reset, delay: 5 }
