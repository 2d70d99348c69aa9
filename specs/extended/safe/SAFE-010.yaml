# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-010
name: hello, the manifest and the safety status show each device's risk class
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-010, CORE-012]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - { call: mhs.devices.get, to: $device, as: manifest }
      - call: mhs.safety.status
        to: $device
        omit: [session_id]
        as: status
        assert:
          the manifest gives a risk class: ($manifest.safety.risk_class ?? null) in ['R0', 'R1', 'R2', 'R3']
          hello gives the same: >-
            $list($hello.devices[device_id = $device.device_id].(risk_class ?? null)) = [$manifest.safety.risk_class]
          the safety status gives the same: ($status.risk_class ?? null) = $manifest.safety.risk_class

detail: "risk {{ $distinct($list($devices.safety.risk_class)) }}, alike in all three places"

catches:
  hello hides the risk of the last device:
    subject: lab
    fails: hello gives the same
    rules:
      - on: mhs.hello
        response: { "result.devices[2].risk_class": null }
  the status plays the risk down:
    subject: lab
    fails: the safety status gives the same
    rules:
      - on: mhs.safety.status
        response: { result.risk_class: R0 }
  devices.get gives the risk in prose:
    subject: conveyor
    fails: the manifest gives a risk class
    rules:
      - on: mhs.devices.get
        response: { result.safety.risk_class: low }
