# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-106
name: an e-stop interrupts a running operation without waiting for it
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040, CORE-078]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - { use: slow_commands, as: slow }
  - pick: $slow[to.device_id in $list($stoppable.device_id)]
    as: command
    needs: a slow command that can be cancelled, on a device whose e-stop can be undone
  - let: { target: $command.to }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { use: under_way, with: { command: $command }, as: running }
  - { use: endpoint_time, as: sent_at }
  - let: { budget_ms: "$value(1000 + ($target.device.safety.estop.latency_ms ?? 1000))" }
  - { estop: { to: $target, deadline_ms: $ceil($budget_ms) }, as: stop }
  - { use: interrupted, with: { of: $target, operation_id: $running.operation_id, due: $sent_at }, as: final }

assertions:
  the operation ends as cancelled: $final.status = 'cancelled'
  the e-stop is answered within a second of its declared latency: $step.stop.elapsed_ms <= $budget_ms

detail: "{{ $target.capability_id }} was cancelled by the e-stop"

catches:
  the e-stop queues behind the running command:
    subject: bench
    fails: the operation ends as cancelled
    rules:
      - { on: mhs.safety.estop, delay: 800 }
  the e-stop waits for the pump to run out:
    subject: bench
    fails: the e-stop is answered within a second of its declared latency
    rules:
      - { on: mhs.safety.estop, delay: 1200 }
