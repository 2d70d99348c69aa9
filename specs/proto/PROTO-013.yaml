# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-013
name: hello agrees on version 1 and lists the devices
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-013]
required: true

assertions:
  it selects the version that was offered: $startsWith($hello.mhs_version, '1.')
  the endpoint names itself: $hello.endpoint_id != '' and $type($hello.endpoint_id) = 'string'
  it lists a device: { some: $hello.devices }

detail: "version {{ $hello.mhs_version }}, {{ $count($hello.devices) }} device(s)"

catches:
  it answers with a version that was not offered:
    subject: conveyor
    fails: it selects the version that was offered
    rules:
      - on: mhs.hello
        response: { result.mhs_version: "2.0" }
  hello hides the devices:
    subject: conveyor
    fails: it lists a device
    rules:
      - on: mhs.hello
        response: { result.devices: [] }
  the endpoint has no name:
    subject: conveyor
    fails: the endpoint names itself
    rules:
      - on: mhs.hello
        response: { result.endpoint_id: "" }
