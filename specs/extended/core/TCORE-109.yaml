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
  - let:
      beside?: $slow[to.device_id = $command.to.device_id and to.hook and (to.declared.constraints.concurrency ?? 'shared') = 'shared'][0]
  # A device that runs one thing at a time refuses it.
  - when: $exists($beside)
    command: $set($beside, 'deadline_ms', 20)
    may_fail_with: [MHS.LIMIT.OPERATION_LIMIT]
    as: second
  - { use: endpoint_time, as: due }
  # It must reach the operations of sessions other than its own.
  - { estop: { to: $command.to, reason: conformance test }, omit: [session_id], as: stop }
  - { use: interrupted, with: { of: $command.to, operation_id: $running.operation_id, due: $due }, as: final }
  - when: ($second.status ?? null) in ['running', 'unknown'] and $exists($second.operation_id)
    use: interrupted
    with: { of: $beside.to, operation_id: $second.operation_id, due: $due }
    as: other
    assert:
      # It may still have been waiting its turn (CORE-072).
      a second operation is ended too: >-
        $other.status = 'cancelled' or ($other.error.mhs_code ?? null) in ['MHS.SAFETY.ESTOP_ENGAGED', 'MHS.DEVICE.BUSY']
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
  only the first operation is cancelled:
    subject: { reference: conveyor, test_profile: true }
    fails: a second operation is ended too
    rules:
      - on: mhs.operations.get
        when: $response.result.command_id = $history[request.method = 'mhs.command'][-1].request.params.command_id
        response: { result.status: failed, result.error: { mhs_code: MHS.INTERNAL.ERROR, message: it ran on } }
