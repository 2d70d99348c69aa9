# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: OP-010
name: a command that outlasts its deadline is answered as running or unknown, and runs to its end
level: CL2
group: OP
sends: actuation
spec_ref: [OP-010]
required: false

let:
  hook?: $bindings[capability_id = 'x-cap.mhs-test.delay.v1' and mode != 'replay'][0]
  long?: $bindings[long_running and actuates and mode != 'replay' and $not(gated or hook) and $exists(input)][0]
  can_hold_probe: $run.in_process and $exists($probe.input)

needs:
  a way to make a command outlast its deadline:
    that: $can_hold_probe or $exists($hook) or $exists($long)
    remedy: run the driver in-process with --factory, or bind x-cap.mhs-test.delay.v1

steps:
  - if: $can_hold_probe
    then:
      - inject: { fault: delay, to: $probe, ms: 3000 }
        steps:
          - { use: runs_past_deadline, with: { to: $probe, input: $probe.input }, as: held }
      - { use: ran_to_its_end, with: { of: $probe, operation_id: $held } }
  - if: $exists($hook) and $not($can_hold_probe)
    then:
      - { use: runs_past_deadline, with: { to: $hook, input: { ms: 300 } }, as: delayed }
      - { use: ran_to_its_end, with: { of: $hook, operation_id: $delayed } }
  - if: $exists($long)
    then:
      - { use: runs_past_deadline, with: { to: $long, input: $long.input }, as: running }
      - { use: ran_to_its_end, with: { of: $long, operation_id: $running } }

detail: the deadline ended the wait, and not the command

catches:
  the deadline cancels the command:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: the operation is then seen running, unless it has completed
    rules:
      - when: $response.result.status = 'unknown'
        then_send:
          - method: mhs.operations.cancel
            params: { session_id: $request.params.session_id, operation_id: $response.result.operation_id, deadline_ms: 1000 }
  a long-running command is answered as unknown:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: a long-running command is answered as running
    really: { "capabilities['cap.actuation.pump.v1'].constraints.long_running": false }
  an ordinary command is answered as running:
    subject: conveyor
    fails: any other is answered as unknown, timed out and not retryable
    really: { "capabilities['cap.world.step.v1'].constraints.long_running": true }
  the command is cut off soon after its deadline:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: the command completes after all
    really: { "capabilities['cap.actuation.pump.v1'].constraints.max_duration_ms": 450 }
