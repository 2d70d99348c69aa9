# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-010
name: a command that outlasts its deadline is answered as running or unknown, and runs to its end
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-010, OP-003, PROTO-011, CORE-090, CORE-100, CORE-102, CAP-030]
required: false

let:
  hook?: $bindings[capability_id = 'x-cap.mhs-test.delay.v1' and mode = 'simulated'][0]
  # A shorter maximum duration could end the command while its deadline is still being judged.
  long?: $bindings[long_running and actuates and $not(gated or hook) and runnable and (max_duration_ms ?? 600000) >= 1000][0]
  can_hold_probe: $run.in_process and ($probe.runnable ?? false) and ($probe.max_duration_ms ?? 600000) >= 1000

needs:
  a way to make a command outlast its deadline:
    that: $can_hold_probe or $exists($hook) or $exists($long)
    remedy: run the driver in-process with --package or --factory, or give a long-running binding an input in --fixtures

steps:
  - if: $can_hold_probe
    then:
      - let: { began: $toMillis($clock()) }
      - inject: { fault: delay, to: $probe, ms: 800 }
        steps:
          - use: answered_at_deadline
            with: { to: $probe, input: $probe.input }
            as: held
            assert:
              while the harness holds it back, it is not shown as ended:
                when: $toMillis($clock()) - $began < 750
                none: $held.seen[$not($ in ['accepted', 'running'])]
      - { use: ran_on, with: { to: $probe, slow: $held } }
  - { when: $exists($hook) and $not($can_hold_probe), use: runs_past_deadline, with: { to: $hook, input: { ms: 450 } } }
  - { when: $exists($long), use: runs_past_deadline, with: { to: $long, input: $long.input } }

detail: the deadline ended the wait, and not the command

catches:
  the deadline cancels the command:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: the list shows it running, unless it has ended by itself
    rules:
      - when: $response.result.status = 'unknown'
        then_send:
          - method: mhs.operations.cancel
            params: { session_id: $request.params.session_id, operation_id: $response.result.operation_id, deadline_ms: 1000 }
  a long-running command is answered as unknown:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: a long-running command is answered as running, with its operation
    really: { "capabilities['cap.actuation.pump.v1'].constraints.long_running": false }
  an ordinary command is answered as running:
    subject: conveyor
    fails: any other is answered as unknown, timed out and not retryable
    really: { "capabilities['cap.world.step.v1'].constraints.long_running": true }
  the command is cut off soon after its deadline:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: the command completes after all
    really: { "capabilities['cap.actuation.pump.v1'].constraints.max_duration_ms": 450 }
  the deadline is ignored:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: the answer does not wait for a command that is long overdue
    rules:
      - { on: mhs.command, request: { params.deadline_ms: 30000 } }
  a lookup repeats the timeout:
    subject: conveyor
    fails: the operation is then seen running, unless it has ended by itself
    rules:
      - { on: mhs.operations.get, response: { result.status: unknown } }
  a repeat starts a second operation:
    subject: bench
    fails: a repeat reports the same operation
    rules:
      - { on: mhs.command, request: { params.command_id: $ulid() } }
  the deadline is ignored, and a receipt does not say when it ended:
    subject: conveyor
    fails: nor for one that the harness holds back
    rules:
      - { on: mhs.command, request: { params.deadline_ms: 30000 }, response: { result.ended_at: null } }
  the final receipt says nothing of the unknown one:
    subject: conveyor
    fails: the final receipt reconciles the unknown one
    rules:
      - { on: mhs.operations.get, response: { "result['x-vendor'].reconciles": null } }
  over the wire, it does not say which code it reconciles:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: the final receipt reconciles the unknown one
    rules:
      - { on: mhs.operations.get, response: { "result['x-vendor'].reconciles.mhs_code": null } }
  the running receipt says nothing of the unknown one:
    subject: conveyor
    fails: while it runs, it names the unknown receipt
    rules:
      - { on: mhs.operations.get, response: { "result['x-vendor'].unknown_receipt_id": null } }
  a running answer does not say how long it may take:
    subject: { reference: bench, device: 0, transport: stdio }
    fails: at the deadline, that answer says what bounds it
    rules:
      - { when: $response.result.status = 'running', response: { "result['x-vendor']": null } }
  a timeout gives no reason:
    subject: conveyor
    fails: an unknown answer gives the deadline as its reason
    rules:
      - { when: $response.result.status = 'unknown', response: { result.error.details: null } }
  the deadline fails the command:
    subject: conveyor
    fails: nor for one that the harness holds back
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.status: failed, result.error.mhs_code: MHS.INTERNAL.ERROR }
  the list takes a command that timed out for failed:
    subject: conveyor
    fails: while the harness holds it back, it is not shown as ended
    rules:
      - on: mhs.operations.list
        response: { result.operations: "$list($response.result.operations.$set($, 'state', 'failed'))" }
  a lookup takes a command that timed out for failed:
    subject: conveyor
    fails: while the harness holds it back, it is not shown as ended
    rules:
      - { on: mhs.operations.get, response: { result.status: failed } }
