# yaml-language-server: $schema=../schemas/spec.schema.json
id: ADPT-005
name: every device manifest is valid by the standard's schema
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [ADPT-005]
required: true

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id ?? 'a manifest without a device_id' }}"
    steps:
      - assert:
          the manifest is valid:
            none: $schemaErrors('manifest', $device)

detail: "{{ $count($devices) }} manifest(s) are valid"

catches:
  a simulator has no fidelity block:
    subject: conveyor
    fails: the manifest is valid
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity": null }
  the last device has a member that the standard does not know:
    subject: lab
    fails: the manifest is valid
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].colour": red }
