# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: TSAFE-106
name: an e-stop interrupts a running operation without waiting for it
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - { use: slow_commands, as: slow }
  - let:
      command?: $slow[to.device_id in $list($stoppable.device_id)][0]
  - needs:
      a slow command that can be cancelled, on a device whose e-stop can be undone: $exists($command)
  - let: { target: $command.to }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { use: under_way, with: { command: $command }, as: operation_id }
  - { call: mhs.operations.get, to: $target, params: { operation_id: $operation_id }, as: before }
  - needs:
      a command that is still running when the stop is sent:
        that: $before.status != 'completed'
        remedy: give {{ $target.capability_id }} a slower valid input in --fixtures
  - { estop: $target, as: stop }
  - { use: ended, with: { of: $target, operation_id: $operation_id }, as: final }

assertions:
  the operation ends as cancelled: $final.status = 'cancelled'
  the stop lists it among those that it cancelled: $operation_id in $list($leaves($stop.output.cancelled_operations).value)

detail: "{{ $target.capability_id }} was cancelled by the e-stop"

catches:
  the e-stop queues behind the running command:
    subject: bench
    fails: the operation ends as cancelled
    rules:
      - { when: $request.method = 'mhs.safety.estop', delay: 800 }
