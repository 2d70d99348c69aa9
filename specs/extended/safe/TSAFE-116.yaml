# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-116
name: an interlock that opens ends a command that would not end of itself
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-013]
required: false

needs:
  the harness, to hold a command:
    that: $run.in_process
    remedy: run the driver in-process with --package or --factory

steps:
  - { use: guarded_slow_command, as: case }
  - let: { target: $case.command.to }
  - inject: { fault: delay, to: $target, ms: 30000 }
    steps:
      - { use: under_way, with: { command: $case.command }, as: running }
      - inject: { fault: interlock_open, interlock: $case.interlock }
        steps:
          - poll: { call: mhs.operations.get, to: $target, params: { operation_id: $running.operation_id } }
            until: $not($final.status in ['accepted', 'running', 'unknown'])
            within_ms: $value(2000 + ($target.device.safety.estop.latency_ms ?? 1000))
            as: final
  - { use: told_to_stop, with: { of: $target, test: TSAFE-116 }, as: stopped }
  - needs:
      # A real call may end when the device stops; the held one ends only when it is cancelled.
      an endpoint that cancels the command, beside stopping the device: >-
        $not($final.status in ['accepted', 'running', 'unknown'] and $stopped)
      a command whose maximum duration gives the endpoint a second to act: >-
        ($final.cancellation.reason ?? null) != 'max_duration_ms exceeded' or $target.max_duration_ms > 1100
  - assert:
      the held command is ended, and has failed: $final.status = 'failed'

detail: "{{ $target.capability_id }} was ended when {{ $case.interlock.id }} opened"

catches:
  the door is looked at only when the pump has finished:
    subject: { reference: bench, device: 0 }
    fails: the held command is ended, and has failed
    really: { "safety.interlocks[0].required_for": [cap.actuation.gpio.v1] }
    rules:
      - on: mhs.operations.get
        response: { result.status: "$response.result.status = 'completed' ? 'failed' : $response.result.status" }
  a command that outlasts its deadline is called failed:
    subject: bench
    fails: the slow command is under way
    rules:
      - { on: mhs.command, response: { result.status: failed } }
