# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-021
name: devices.list and devices.get give whole manifests
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-021]
required: true

steps:
  - for_each: $devices
    each: listed
    label: "{{ $listed.device_id }}"
    steps:
      - call: mhs.devices.get
        to: $listed
        as: fetched
        assert:
          the listed manifest is whole: >-
            $listed.mode != '' and $count($listed.resources) > 0 and $count($listed.capabilities) > 0
            and $count($keys($listed.safety)) > 0
          devices.get returns the device that was asked for: $fetched.device_id = $listed.device_id
          it has capabilities: { some: $fetched.capabilities }

detail: "{{ $count($devices) }} device(s) listed and fetched"

catches:
  every id fetches the first device:
    subject: lab
    fails: devices.get returns the device that was asked for
    rules:
      - on: mhs.devices.get
        request: { params.device_id: "$history[1].response.result.devices[0].device_id" }
  the full list holds only summaries:
    subject: conveyor
    fails: the listed manifest is whole
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety": null }
  devices.get leaves the bindings out:
    subject: conveyor
    fails: it has capabilities
    rules:
      - on: mhs.devices.get
        response: { result.capabilities: [] }
