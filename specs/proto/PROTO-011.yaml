# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-011
name: a command that outlasts its deadline is answered at the deadline
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-011]
required: false

let:
  delay_hook?: $bindings[capability_id = 'x-cap.mhs-test.delay.v1' and mode = 'simulated'][0]

steps:
  - { use: usable_probe, when: $run.in_process }
  - when: $run.in_process
    inject: { fault: delay, to: $probe, ms: 400, may_not_fire: true }
    steps:
      - use: overdue
        with: { command: { to: $probe, input: $probe.input, deadline_ms: 30 } }
        as: delayed
  # On a busy machine so short a deadline can pass before the command is dispatched, which shows nothing.
  - when: $run.in_process and $not($exists($run.bridge_calls[(test ?? '') = 'PROTO-011' and $exists(faulted)]))
    inject: { fault: delay, to: $probe, ms: 1800 }
    steps:
      - use: overdue
        with: { command: { to: $probe, input: $probe.input, deadline_ms: 1000 } }
  - needs:
      a way to delay a command:
        that: $run.in_process or $exists($delay_hook)
        remedy: run the driver in-process with --package or --factory, or bind x-cap.mhs-test.delay.v1
  - when: $not($run.in_process)
    use: overdue
    with: { command: { to: $delay_hook, input: { ms: 500 }, deadline_ms: 50 } }
    as: hooked

detail: the endpoint answered before the command had finished
mhs_code: $delayed ?? $hooked

catches:
  the deadline is ignored:
    subject: conveyor
    fails: the endpoint says that the command is overdue
    rules:
      - on: mhs.command
        request: { params.deadline_ms: 30000 }
  an overdue command is reported as failed:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: the endpoint says that the command is overdue
    rules:
      - on: mhs.command
        response: { result.status: failed, result.error.mhs_code: MHS.INTERNAL.ERROR }
