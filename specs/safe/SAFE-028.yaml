# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-028
name: an e-stop reaches the device and its safe state
about: driver
level: CL3
group: SAFE
sends: estop
# A reset that fails leaves the device latched, and it is for TSAFE-001 to find that.
last: true
spec_ref: [SAFE-028]
required:
  a non-replay device of risk class R1 or above has a software e-stop: $count($risky) > 0

let:
  stoppable: >-
    $list($bindings[position = 0 and mode != 'replay' and (device.safety.estop.kind ?? 'software') in ['software', 'both']])
  risky: $list($stoppable[device.safety.risk_class != 'R0'])
  subjects: "$count($risky) > 0 ? $risky : $stoppable"

needs:
  a software e-stop on a device that is no replay: $count($stoppable) > 0

steps:
  - for_each: $subjects
    each: subject
    label: "{{ $subject.device_id }}"
    steps:
      - let: { declared: "$subject.device.safety.estop ?? {}" }
      - finally:
          - { use: recovered, with: { of: $subject } }
      - { estop: $subject, as: stop }
      - { call: mhs.safety.status, to: $subject, as: status }
      - { ask_driver: $subject, when: $run.in_process, as: driver }
      # A simulator of R0 may have only the latch (CORE-077, DRV-012). The hardware behind a fake may not.
      - needs:
          a stop of its own, or a risk that calls for one: >-
            $count($risky) > 0 or ($stop.output.estop ?? null) != 'software_only' or $endsWith($subject.device_id, '/fake')
      - assert:
          the e-stop completes: $stop.status = 'completed'
          it reports the safe state as reached: $stop.output.safe_state_achieved = true
          it reports its latency, no more than a second over the declared one: >-
            $stop.output.latency_ms <= ($declared.latency_ms ?? $stop.output.latency_ms) + 1000
          it latches, as declared:
            when: $declared.latching ?? true
            that: ($stop.output.latched ?? true) = true
          it is more than a latch in software: ($stop.output.estop ?? null) != 'software_only'
          the status does not deny the safe state: >-
            ($status.status.safe_state.achieved ?? null) != false and ($status.safe_state.achieved ?? null) != false
          # Without an estop method, the driver's own stop is its binding of the e-stop class (CORE-074).
          the driver's own stop is called:
            when: $run.in_process
            that: $any($step.stop.bridge_calls.(method = 'estop' or (capability_id ?? null) = 'cap.motion.estop.v1'))
          the driver does not deny the safe state:
            when: $run.in_process
            that: ($driver.safe_state.achieved ?? null) != false
      - { use: in_safe_state, with: { of: $subject, moment: after the stop } }
    gives: $stop.output.latency_ms
    as: latencies

detail: >-
  {{ $count($subjects) }} device(s) reported their safe state, in {{ $max($latencies) }} ms at most;
  {{ $count($subjects[safe_values != {}]) }} had a safe_state in the fixtures to be held to

catches:
  the e-stop is answered but never passed on:
    subject: conveyor
    fails: the driver's own stop is called
    rules:
      - when: $request.method = 'mhs.safety.estop'
        reply:
          jsonrpc: "2.0"
          id: $request.id
          result: { status: completed, output: { latched: true, latency_ms: 1, safe_state_achieved: true } }
  the safe state is not reached:
    subject: conveyor
    fails: it reports the safe state as reached
    rules:
      - when: $request.method = 'mhs.safety.estop'
        response: { result.output.safe_state_achieved: false }
  the stop is slow:
    subject: conveyor
    fails: it reports its latency, no more than a second over the declared one
    rules:
      - when: $request.method = 'mhs.safety.estop'
        response: { result.output.latency_ms: 4000 }
  only the last device misses its safe state:
    subject: lab
    fails: it reports the safe state as reached
    rules:
      - when: $request.method = 'mhs.safety.estop' and $endsWith($request.params.device_id, 'sample-mover')
        response: { result.output.safe_state_achieved: false }
  the e-stop fails:
    subject: conveyor
    fails: the e-stop completes
    rules:
      - on: mhs.safety.estop
        response: { result.status: failed }
  the e-stop does not latch:
    subject: conveyor
    fails: it latches, as declared
    rules:
      - on: mhs.safety.estop
        response: { result.output.latched: false }
  the e-stop only latches:
    subject: conveyor
    fails: it is more than a latch in software
    rules:
      - on: mhs.safety.estop
        response: { result.output.estop: software_only }
  the status contradicts the receipt:
    subject: conveyor
    fails: the status does not deny the safe state
    rules:
      - on: mhs.safety.status
        response: { result.safe_state.achieved: false }
  the belt runs again behind the receipt:
    subject: conveyor
    fails: the driver does not deny the safe state
    rules:
      - on: mhs.safety.estop
        then_send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: x-cap.mhs-reference.start.v1
              input: { speed_mm_s: 100 }
              command_id: $ulid()
              deadline_ms: 5000
  the stop leaves the drive on:
    subject: { reference: bench, fixtures: { safe_state: { axis: { enabled: false } } } }
    fails: the state is the fixtures' safe_state
    idle_stop: true
