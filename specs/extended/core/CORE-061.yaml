# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-061
name: a busy device refuses a second command at once, and still takes a stop
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-061]
required: false

let:
  exclusive: "$list($bindings[(declared.constraints.concurrency ?? (hardware ? class.concurrency ?? 'exclusive' : null)) = 'exclusive' and $not(gated)])"

steps:
  - { use: slow_commands, as: slow }
  - pick: $slow[to in $exclusive]
    as: command
    needs: a slow command that holds its device exclusively, and needs no permit
  - let:
      # The lock is the device's, not the binding's. Another resource shows that best.
      others: >-
        $list($exclusive[
          device_id = $command.to.device_id and position != $command.to.position
          and actuates and runnable and $not(stop or safe_state or reenable or hook)
        ])
      other?: $append($list($others[resource != $command.to.resource]), $others)[0]
  - { use: under_way, with: { command: $command }, as: running }
  - { use: stale, with: { command: $command }, as: rival }
  - { use: endpoint_time, as: sent_at }
  - { command: $rival, refusable: true, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT], as: second }
  - needs:
      a session that may run two operations:
        that: $step.second.outcome != 'error'
        remedy: let a session run more operations at once for this run
  # A budget that the first has drawn on refuses before the lock (CORE-060).
  - { use: device_was_able, with: { receipt: $second } }
  - { call: mhs.operations.get, to: $command.to, params: { operation_id: $running.operation_id }, as: first }
  - needs:
      a command that holds the device until the second has come:
        that: >-
          $step.second.mhs_code = 'MHS.DEVICE.BUSY' or $first.status in ['accepted', 'running', 'unknown']
          or $toMillis($first.ended_at ?? $first.accepted_at) > $sent_at + 250
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
  - assert:
      the second is refused as busy: $second.status = 'rejected' and $step.second.mhs_code = 'MHS.DEVICE.BUSY'
  - if: $exists($other)
    then:
      - { use: endpoint_time, as: tried_at }
      - { command: { to: $other, input: $other.input, expected_revision: $rival.expected_revision }, refusable: true, as: third }
      - { call: mhs.operations.get, to: $command.to, params: { operation_id: $running.operation_id }, as: still }
      - assert:
          # Only the revision is compared after the lock (CORE-060).
          another exclusive binding of the device does not get past the lock:
            when: $still.status in ['accepted', 'running'] or $toMillis($still.ended_at ?? $still.accepted_at) > $tried_at + 250
            that: $third.status = 'rejected' and $step.third.mhs_code != 'MHS.CONFLICT.REVISION'
      - when: $step.third.mhs_code != 'MHS.DEVICE.BUSY'
        note: "{{ $other.capability_id }} did not meet the lock, so that was seen for one binding only"
  # A plain stop goes last, since it may end the command and so free the lock.
  - for_each: >-
      $bindings[
        device_id = $command.to.device_id and (stop or safe_state) and runnable and capability_id != 'cap.motion.estop.v1'
      ]^(stop ? 1 : 0)
    may_be_empty: true
    each: stop
    label: "{{ $stop.capability_id }}"
    steps:
      - { use: endpoint_time, as: asked_at }
      - { command: { to: $stop, input: $stop.input }, as: stopped }
      - call: mhs.operations.get
        to: $command.to
        params: { operation_id: $running.operation_id }
        as: holder
        assert:
          a stop or a safe-state action is not locked out: $step.stopped.mhs_code != 'MHS.DEVICE.BUSY'
          nor does it wait for the command to run out:
            when: $holder.status = 'completed' and $exists($holder.ended_at) and $exists($stopped.started_at)
            that: $toMillis($holder.ended_at) < $asked_at + 250 or $toMillis($stopped.started_at) < $toMillis($holder.ended_at)

detail: "{{ $command.to.capability_id }} held its device against a second command"
mhs_code: MHS.DEVICE.BUSY

catches:
  nothing holds the device:
    subject: bench
    really: { "capabilities['cap.actuation.pump.v1'].constraints.concurrency": shared, "capabilities['cap.actuation.pump.v1'].exclusive": null }
    fails: the second is refused as busy
  each binding has a lock of its own:
    subject: bench
    really: { "capabilities['cap.actuation.gpio.v1'].constraints.concurrency": shared, "capabilities['cap.actuation.gpio.v1'].exclusive": null }
    fails: another exclusive binding of the device does not get past the lock
  a stop has to wait its turn:
    subject: bench
    fails: nor does it wait for the command to run out
    rules:
      - { when: $request.params.capability_id = 'cap.motion.stop.v1', delay: 800 }
  a stop is turned away like any other command:
    subject: bench
    fails: a stop or a safe-state action is not locked out
    rules:
      - when: $request.params.capability_id = 'cap.motion.stop.v1'
        response: { result.status: rejected, result.error: { mhs_code: MHS.DEVICE.BUSY, message: busy, retryable: true } }
  only the stop class is let past the lock:
    subject:
      reference: bench
      manifest: { safety.safe_state.achieved_by: [cap.motion.stop.v1, cap.actuation.gpio.v1] }
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1] }
    fails: a stop or a safe-state action is not locked out
