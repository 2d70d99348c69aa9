# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-086
name: the re-enable is a plain command of its own, which the latch refuses and a reset only names
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-086, CORE-082]
required: false

steps:
  - pick_all: $devices[$exists(safety.estop.reenable)]
    as: declaring
    needs: a device that declares a re-enable
  - for_each: $declaring
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { named: "$list($bindings[device_id = $device.device_id and capability_id = $device.safety.estop.reenable])" }
        assert:
          it is bound once, takes an empty input, and is no read and no stop: >-
            $count($named) = 1 and $checkValue($named[0].merged_schema, {}).valid
            and $named[0].actuates and $not($named[0].stop or $named[0].safe_state)
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick: $bindings[reenable and device_id in $list($stoppable.device_id)]
    as: reenable
    needs: a re-enable on a device whose e-stop latches
  - finally:
      - { use: recovered, with: { of: $reenable } }
  - let: { stops: "$list($bindings[device_id = $reenable.device_id and (stop or safe_state)].capability_id)" }
  - { estop: $reenable, as: stop }
  - { use: stale, with: { command: { to: $reenable, input: {} } }, as: attempt }
  - command: $attempt
    refusable: true
    as: early
    assert:
      the latch refuses it: $early.status = 'rejected' and $step.early.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
  - { reset: $reenable, as: reset }
  - { use: reenabled, with: { of: $reenable }, when: $reset.status = 'completed' }
  - needs:
      a stop that lets the device be reset: { that: $stop.status = 'completed' or $reset.status = 'completed', remedy: see SAFE-002 }
      a driver that accepts its reset: { that: "($reset.error.details.reason ?? null) != 'bridge_refused'", remedy: see to the device }
  - when: $reenable.gated and $reset.status = 'completed'
    command: $attempt
    refusable: true
    as: unpermitted
    assert:
      it needs its permit like any command: >-
        $unpermitted.status = 'rejected' and $step.unpermitted.mhs_code != 'MHS.CONFLICT.REVISION'

assertions:
  the reset names it: ($reset.output.reenable ?? null) = $reenable.capability_id
  # A stop that is not confirmed yet may be tried again meanwhile (CORE-077).
  the reset does not run it:
    when: $run.in_process
    none: $step.reset.bridge_calls[effectful and method in ['call', 'write'] and $not((capability_id ?? null) in $stops)]

detail: "{{ $reenable.capability_id }} was left to the client"

catches:
  the declared re-enable is a stop:
    subject: bench
    fails: it is bound once, takes an empty input, and is no read and no stop
    rules:
      - { on: mhs.devices.list, response: { "result.devices[1].safety.estop.reenable": cap.motion.stop.v1 } }
  the re-enable is exempt from the latch:
    subject: bench
    fails: the latch refuses it
    rules:
      - when: $exists($request.params.expected_revision)
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  the reset does not say how to go on:
    subject: bench
    fails: the reset names it
    rules:
      - { on: mhs.safety.reset, response: { result.output.reenable: null } }
  the reset switches the drive on:
    subject: bench
    fails: the reset does not run it
    rules:
      - on: mhs.safety.reset
        then_send:
          - method: mhs.command
            params: "$merge([$request.params, { 'capability_id': $response.result.output.reenable, 'input': {}, 'command_id': $ulid() }])"
  the re-enable is exempt from permits:
    subject: { reference: bench, device: 1, manifest: { "capabilities['x-cap.mhs-run.enable.v1'].requires_permit": true } }
    fails: it needs its permit like any command
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
