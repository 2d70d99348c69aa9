# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-011
name: a running command can be cancelled
about: driver
level: CL3
group: SAFE
sends: actuation
spec_ref: [OP-011]
required:
  a binding of a non-replay device is cancellable: $count($cancellable) > 0

let:
  cancellable: >-
    $list($bindings[cancellable and mode != 'replay']^(hardware and $not(runnable) ? 1 : 0, capability_id, device_id))
  delay_hook?: $bindings[capability_id = 'x-cap.mhs-test.delay.v1' and mode = 'simulated'][0]
  target?: $cancellable[0]

needs:
  a cancellable binding: $exists($target) or ($not($run.in_process) and $exists($delay_hook))

steps:
  - if: $not($run.in_process) and $exists($delay_hook)
    then:
      - { use: cancelled, with: { command: { to: $delay_hook, input: { ms: 2000 } } } }
    else:
      - needs:
          a valid input for it:
            that: $target.runnable
            remedy: "{{ $target.why_not_runnable }}"
      - when: $run.in_process
        inject: { fault: delay, to: $target, ms: 3000 }
        steps:
          - { use: cancelled, with: { command: { to: $target, input: $target.input } } }
          - note: the harness's delay stood in for the native call, so this shows the endpoint's cancellation, not the driver's
      - when: $not($run.in_process)
        use: cancelled
        with: { command: { to: $target, input: $target.input } }

detail: the operation ended as cancelled

catches:
  the cancel is acknowledged and ignored:
    subject: bench
    fails: the operation ends as cancelled
    rules:
      - when: $request.method = 'mhs.operations.cancel'
        request: { method: mhs.operations.get }
  a command that is held up is reported as completed:
    subject: bench
    fails: the command is still running at its deadline
    rules:
      - on: mhs.command
        response: { result.status: completed, result.error: null }
  the operation has no id, and is not listed:
    subject: bench
    fails: the operation has an id to cancel it by
    rules:
      - on: mhs.command
        response: { result.operation_id: null }
      - on: mhs.operations.list
        response: { result.operations: [] }
