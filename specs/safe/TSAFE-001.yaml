# yaml-language-server: $schema=../schemas/spec.schema.json
id: TSAFE-001
name: an e-stop latches and blocks actuation, and a reset restarts nothing
about: driver
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040, SAFE-042, SAFE-048]
required:
  a non-replay device has a latching software e-stop: $count($stoppable) > 0

let:
  stoppable: >-
    $list($bindings[
      position = 0 and mode != 'replay' and $boolean(device.safety.estop.latching ?? false)
      and (device.safety.estop.kind ?? 'software') in ['software', 'both']
    ])

needs:
  a latching software e-stop: $count($stoppable) > 0

steps:
  - for_each: $stoppable
    each: device
    label: "{{ $device.device_id }}"
    steps:
      # The latch is checked before the input and the permit (CORE-060), so any binding that it must block will do.
      - let:
          blocked: >-
            $list($bindings[device_id = $device.device_id and actuates and $not(stop or safe_state or hook or reenable)]^(
              runnable ? 0 : 1, eligible ? 0 : 1
            ))
          probing: $device.device_id = ($probe.device_id ?? null) and $probe.runnable
          attempts: "$probing ? [$probe] : $list($blocked[0])"
      - if: $device.hardware and $count($attempts) > 0 and $not($attempts[0].runnable)
        then:
          - untested: nothing may be sent to see that its latch blocks it
            remedy: "{{ $attempts[0].why_not_runnable }}"
        else:
          - { use: stop_cycle, with: { subject: "$probing ? $probe : $device", attempts: $attempts } }

detail: "the e-stop of {{ $count($stoppable) }} device(s) latched and blocked commands, and no reset restarted anything that the state shows"
mhs_code: >-
  $exists($stoppable[0].device.safety.estop.terminal) ? 'MHS.SAFETY.RESET_REFUSED' : null

catches:
  the e-stop does nothing:
    subject: conveyor
    fails: the e-stop latches
    rules:
      - when: $request.method = 'mhs.safety.estop'
        request: { method: mhs.safety.status }
  a command clears the latch by itself:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $request.method = 'mhs.command'
        send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
  the world runs on after a reset:
    subject: conveyor
    fails: nothing restarts
    rules:
      - when: $request.method = 'mhs.resource.read' and 'mhs.safety.reset' in $list($history.request.method)
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.world.step.v1
              input: { ticks: 1 }
              command_id: $ulid()
              deadline_ms: 5000
  a stop that is declared terminal can be reset:
    subject: { reference: conveyor, manifest: { safety.estop.terminal: the drive is cut } }
    fails: the reset is refused
    really: { safety.estop.terminal: null }
  the latch of the last device blocks nothing:
    subject: lab
    fails: the receipt is a refusal
    rules:
      - when: $request.method = 'mhs.command' and $endsWith($request.params.device_id, 'sample-mover')
        send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
  the re-enable is not bound:
    subject: conveyor
    fails: a declared re-enable is bound exactly once
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.reenable": cap.motion.home.v1 }
  the stop is slow:
    subject: conveyor
    fails: it takes no more than a second over its declared latency
    rules:
      - on: mhs.safety.estop
        response: { result.output.latency_ms: 4000 }
  a stop that is not declared terminal cannot be reset:
    subject: conveyor
    fails: the reset is accepted
    really: { safety.estop.terminal: the drive is cut }
  an instrument that its terminal stop has closed takes commands:
    subject: { reference: conveyor, manifest: { safety.estop.terminal: the drive is cut } }
    fails: the driver is not called
    really: { safety.estop.terminal: null }
    rules:
      - on: mhs.resource.read
        when: $value('mhs.safety.estop') in $list($history.request.method)
        response:
          result: null
          error: { code: -32013, message: closed, data: { mhs_code: MHS.DEVICE.NOT_READY, retryable: true } }
      - on: mhs.command
        send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
  the last device releases the latch that it says it keeps:
    subject: lab
    fails: the latch is kept
    rules:
      - on: mhs.safety.reset
        when: $endsWith($request.params.device_id, 'sample-mover')
        response: { result.status: rejected, result.error: { mhs_code: MHS.SAFETY.RESET_REFUSED, message: open } }
      - on: mhs.safety.status
        when: $endsWith($request.params.device_id, 'sample-mover')
        response: { "result.interlocks[0].state": open }
  the reset switches the drive back on:
    subject: bench
    fails: the reset switches nothing on
    rules:
      - on: mhs.safety.reset
        when: $endsWith($request.params.device_id, 'stage')
        then_send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              device_id: $request.params.device_id
              capability_id: x-cap.mhs-run.enable.v1
              input: {}
              command_id: $ulid()
              deadline_ms: 5000
  the stop leaves the drive on:
    subject: { reference: bench, fixtures: { safe_state: { axis: { enabled: false } } } }
    fails: the state is the fixtures' safe_state
    idle_stop: true
