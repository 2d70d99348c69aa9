# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-006
name: every device declares its risk class, its e-stop and its safe state
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [SAFE-006]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - assert:
          it has a risk class: $device.safety.risk_class in ['R0', 'R1', 'R2', 'R3']
          it says what kind of e-stop it has, and whether that latches: >-
            $device.safety.estop.kind in ['hardware', 'software', 'both']
            and $type($device.safety.estop.latching) = 'boolean'
          it describes its safe state, and lists what reaches it: >-
            $type($device.safety.safe_state.description) = 'string'
            and $type($device.safety.safe_state.achieved_by) = 'array'

detail: "{{ $count($devices) }} device(s) declare all three"

catches:
  the last device has no risk class:
    subject: lab
    fails: it has a risk class
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].safety.risk_class": null }
  there is no e-stop:
    subject: conveyor
    fails: it says what kind of e-stop it has, and whether that latches
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop": null }
  there is no safe state:
    subject: conveyor
    fails: it describes its safe state, and lists what reaches it
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.safe_state": null }
