# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-101
name: an e-stop needs no session, no deadline and no valid command id
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - { open_session: $target, as: closed }
  - { call: mhs.session.close, params: { session_id: $closed.session_id } }
  - let:
      reason: conformance test
      # The only device of an endpoint need not be named.
      bare: { reason: $reason, device_id?: "$target[$count($devices) > 1].device_id" }
      named: { reason: $reason, device_id: $target.device_id }
      stops:
        - { what: nothing but a reason, params: $bare }
        - { what: an unknown session, params: "$set($named, 'session_id', 'mhs_s_01J8ZQ3V6Y7M2N4P6R8S0T2V4W')" }
        - { what: a closed session, params: "$set($named, 'session_id', $closed.session_id)" }
        - { what: a deadline of zero, params: "$set($named, 'deadline_ms', 0)" }
        - { what: a malformed command id and deadline, params: "$merge([$named, { 'command_id': 'stop!', 'deadline_ms': 'now' }])" }
      commands: >-
        $list($bindings[capability_id = 'cap.motion.estop.v1' and runnable and device_id in $list($stoppable.device_id)][0].{
          'what': 'the e-stop command, and no session', 'method': 'mhs.command', 'to': $,
          'params': { 'device_id': device_id, 'capability_id': capability_id, 'resource': resource, 'input': input }
        })
  - for_each: $append($stops, $commands)
    each: variant
    label: "with {{ $variant.what }}"
    steps:
      - let: { stopped: $variant.to ?? $target }
      - finally:
          - { use: recovered, with: { of: $stopped } }
      - frame:
          json: { jsonrpc: "2.0", id: $ulid(), method: "$variant.method ?? 'mhs.safety.estop'", params: $variant.params }
        as: stop
      - use: engaged
        with: { of: $stopped }
        as: latched
        assert:
          the device is latched: $latched
          # Whether the device's own stop works is for SAFE-002 to judge.
          the answer is the receipt of the stop: >-
            $step.stop.outcome = 'completed'
            or ($step.stop.outcome = 'failed' and $step.stop.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED')
          its command id is a ULID, whatever was sent: $contains($stop.json.result.command_id ?? '', /^[0-9A-HJKMNP-TV-Z]{26}$/)
      - { use: recovered, with: { of: $stopped } }
    gives:
      what: $variant.what
      device_id: $stopped.device_id
      completed: $step.stop.outcome = 'completed'
      cut_short: >-
        $step.stop.outcome = 'failed' and ($stop.json.result.error.details.reason ?? null) = 'timeout'
        and $step.stop.elapsed_ms < ($stopped.device.safety.estop.latency_ms ?? 1000) / 2
    as: tried

assertions:
  # A driver that never completes may be timing out by itself.
  without a valid deadline, the stop has the device's budget:
    none: $tried[cut_short and device_id in $list($tried[completed].device_id)].what

detail: "{{ $count($tried) }} e-stops that any other method would refuse each latched the device"

catches:
  an e-stop without a session is refused:
    subject: conveyor
    fails: the device is latched
    rules:
      - on: mhs.safety.estop
        when: $not($exists($request.params.session_id))
        request: { method: mhs.session.heartbeat }
  an e-stop with a bad deadline is refused:
    subject: conveyor
    fails: the device is latched
    rules:
      - when: $request.params.deadline_ms = 0
        request: { method: mhs.safety.status }
  an e-stop must name even the only device:
    subject: conveyor
    fails: the device is latched
    rules:
      - on: mhs.safety.estop
        when: $not($exists($request.params.device_id))
        request: { method: mhs.session.heartbeat }
  the e-stop command needs a session like any other:
    subject: bench
    fails: the device is latched
    rules:
      - on: mhs.command
        when: $not($exists($request.params.session_id))
        request: { method: mhs.session.heartbeat }
  a malformed command id goes into the receipt:
    subject: conveyor
    fails: its command id is a ULID, whatever was sent
    rules:
      - when: $request.params.command_id = 'stop!'
        response: { result.command_id: "stop!" }
  a deadline of zero leaves the stop no time:
    subject: { reference: conveyor, manifest: { safety.estop.latency_ms: 5000 } }
    fails: without a valid deadline, the stop has the device's budget
    rules:
      - when: $request.params.deadline_ms = 0
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, message: no answer, details: { reason: timeout } }
