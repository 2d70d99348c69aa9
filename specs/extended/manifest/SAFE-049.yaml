# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-049
name: only a simulator declares a stop that is confirmed by sensing, and its budget covers the wait
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [SAFE-049, CORE-088]
required: false

steps:
  - pick_all: $devices[mode != 'simulated' or $exists(safety.estop.confirmation)]
    as: concerned
    needs: a device that is not simulated, or that declares a sensed confirmation
  - let: { sensed: "$list($concerned[$exists(safety.estop.confirmation)])" }

assertions:
  no device but a simulator declares one:
    none: $sensed[mode != 'simulated'].device_id
  the e-stop budget is no shorter than the wait for the confirmation:
    none: $sensed[(safety.estop.latency_ms ?? 1000) < safety.estop.confirmation.confirm_within_ms].device_id

detail: "{{ $count($sensed) }} of {{ $count($devices) }} device(s) declare a sensed confirmation"

catches:
  hardware takes a request for a stop:
    subject: &machine { reference: conveyor, manifest: { mode: hardware } }
    fails: no device but a simulator declares one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 10 } }
  the stop is answered before it could be confirmed:
    subject: *machine
    fails: the e-stop budget is no shorter than the wait for the confirmation
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 5000 } }
