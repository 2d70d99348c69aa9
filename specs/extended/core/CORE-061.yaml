# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-061
name: a busy device refuses a second command at once, and still takes a stop
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-061]
required: false

steps:
  - { use: slow_commands, as: slow }
  - pick: $slow[(to.declared.constraints.concurrency ?? null) = 'exclusive' and $not(to.gated)]
    as: command
    needs: a slow command that holds its device exclusively, and needs no permit
  - { use: under_way, with: { command: $command }, as: running }
  - { use: stale, with: { command: $command }, as: rival }
  - { use: endpoint_time, as: sent_at }
  - { command: $rival, refusable: true, as: second }
  # A budget that the first has drawn on refuses before the lock (CORE-060).
  - { use: device_was_able, with: { receipt: $second } }
  - { call: mhs.operations.get, to: $command.to, params: { operation_id: $running.operation_id }, as: first }
  - needs:
      a command that holds the device until the second has come:
        that: $step.second.mhs_code = 'MHS.DEVICE.BUSY' or $not($exists($first.ended_at)) or $toMillis($first.ended_at) > $sent_at + 250
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
  - assert:
      the second is refused as busy: $second.status = 'rejected' and $step.second.mhs_code = 'MHS.DEVICE.BUSY'
  - let: { stop?: "$bindings[device_id = $command.to.device_id and safe_state and runnable and capability_id != 'cap.motion.estop.v1'][0]" }
  - when: $exists($stop)
    command: { to: $stop, input: $stop.input }
    as: stopped
    assert:
      a safe-state action is not locked out: $step.stopped.mhs_code != 'MHS.DEVICE.BUSY'

detail: "{{ $command.to.capability_id }} held its device against a second command"
mhs_code: MHS.DEVICE.BUSY

catches:
  nothing holds the device:
    subject: bench
    really: { "capabilities['cap.actuation.pump.v1'].constraints.concurrency": shared, "capabilities['cap.actuation.pump.v1'].exclusive": null }
    fails: the second is refused as busy
  a stop has to wait its turn:
    subject: bench
    fails: a safe-state action is not locked out
    rules:
      - when: $request.params.capability_id = 'cap.motion.stop.v1'
        response: { result.status: rejected, result.error: { mhs_code: MHS.DEVICE.BUSY, message: busy, retryable: true } }
