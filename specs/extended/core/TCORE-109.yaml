# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-109
name: an e-stop gives its reason to the operation that it cancels, and reports it
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-074, CORE-077]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - { use: slow_commands, as: slow }
  - pick: $slow[to.device_id in $list($simulators.device_id)]
    as: command
    needs: a slow command on a simulator whose e-stop latches
  - { use: under_way, with: { command: $command }, as: running }
  - { use: endpoint_time, as: due }
  # It must reach the operations of sessions other than its own.
  - { estop: { to: $command.to, reason: conformance test }, omit: [session_id], as: stop }
  - { use: interrupted, with: { of: $command.to, operation_id: $running.operation_id, due: $due }, as: final }
  - let: { cancelled: "$stop.output.cancelled_operations ?? []" }

assertions:
  the operation is cancelled for the stop's reason: >-
    $final.status = 'cancelled' and $startsWith($final.cancellation.reason ?? '', 'emergency stop: conformance test')
  the stop lists it, or counts it:
    when: $stop.status = 'completed'
    that: "$type($cancelled) = 'number' ? $cancelled > 0 : $running.operation_id in $list($leaves($cancelled).value)"

detail: "{{ $command.to.capability_id }} was cancelled as {{ $final.cancellation.reason }}"

catches:
  the cancellation looks like any other:
    subject: bench
    fails: the operation is cancelled for the stop's reason
    rules:
      - { when: $response.result.status = 'cancelled', response: { result.cancellation.reason: cancelled } }
  the list is always empty:
    subject: bench
    fails: the stop lists it, or counts it
    rules:
      - { on: mhs.safety.estop, response: { result.output.cancelled_operations: [] } }
