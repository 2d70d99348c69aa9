# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-104
name: a session is refused an operation too many only by a limit that was advertised
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-043]
required: false

let:
  # A probe that holds its device runs alone. The delay hook seldom does.
  target: $bindings[capability_id = 'x-cap.mhs-test.delay.v1' and device_id = $probe.device_id and runnable][0] ?? $probe

steps:
  - use: usable_probe
  - needs:
      a probe on a simulated device, as it is sent eight commands at once: $probe.mode = 'simulated'
  - { use: undone_afterwards, with: { of: $probe } }
  - { open_session: $probe, as: session }
  - let:
      # The text gives this limit a name in a session, but none in hello.
      in_hello: $list($keys($hello.limits)[$matches($, '^max.*(operations|ops)')].$lookup($hello.limits, $))
      # Null or 0 may stand for no limit.
      at_once: $min($append($in_hello, [8, $session.limits.max_open_operations ?? 8])[$type($) = 'number' and $ >= 1])
  - inject: { fault: delay, to: $target, ms: 5000 }
    steps:
      - for_each: $list([1..$at_once])
        each: turn
        steps:
          - command: { to: $target, input: $target.input, session_id: $session.session_id, deadline_ms: 20 }
            may_fail_with: [MHS.LIMIT.*]
            as: answer
        gives: { code: $step.answer.mhs_code, outcome: $step.answer.outcome, operation_id?: $answer.operation_id }
        as: answers
  - for_each: $answers[outcome != 'rejected' and $exists(operation_id)]
    may_be_empty: true
    each: held
    steps:
      - { use: ended, with: { of: $probe, operation_id: $held.operation_id } }
  - assert:
      none is refused as one too many:
        none: $answers[code = 'MHS.LIMIT.OPERATION_LIMIT']
  - needs:
      a probe or delay hook that runs several commands at once: $count($answers[outcome in ['accepted', 'running', 'unknown']]) > 1

detail: "{{ $count($answers) }} commands at once met no limit on operations"

catches:
  a session may run fewer operations than is advertised:
    subject: &narrow
      reference: conveyor
      limits: { max_open_operations: 2 }
      manifest: { "capabilities['cap.world.step.v1'].constraints.concurrency": shared, "capabilities['cap.world.step.v1'].exclusive": null }
    fails: none is refused as one too many
    rules:
      - { on: [mhs.hello, mhs.session.open], response: { result.limits.max_open_operations: 64 } }
  operations have a limit that is not advertised:
    subject: *narrow
    fails: none is refused as one too many
    rules:
      - { on: [mhs.hello, mhs.session.open], response: { result.limits.max_open_operations: null } }
