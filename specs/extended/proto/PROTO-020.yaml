# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-020
name: every listed device has a URI under the endpoint's id, and is served
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-020]
required: false

steps:
  - { call: mhs.devices.list, as: listed }
  - { call: mhs.devices.list, params: { detail: full }, as: manifests }
  - for_each: $distinct($append($list($listed.devices.device_id), $list($manifests.devices.device_id)))
    each: id
    label: "{{ $id }}"
    steps:
      - assert:
          its id is a URI: $matches($id, '^mhs://([A-Za-z0-9._~:/?#@!&()*+,;=-]|[$\\[\\]\\x27]|%[0-9A-Fa-f]{2})+$')
          its id lies under the endpoint's: $startsWith($id, $replace($hello.endpoint_id, /\/$/, '') & '/')
      - call: mhs.devices.get
        params: { device_id: $id }
        as: manifest
        assert:
          its manifest is served: $manifest.device_id = $id
      - when: $manifest.resources != []
        read: { to: $manifest, resource_id: "$manifest.resources[0].resource_id" }
        may_fail_with: [MHS.DEVICE.OFFLINE, MHS.DEVICE.NOT_READY, MHS.DEVICE.BUSY, MHS.DEVICE.FAULTED, MHS.OUTCOME.TIMEOUT, MHS.AUTH.*]

detail: "{{ $count($listed.devices) }} device(s) lie under {{ $hello.endpoint_id }}"

catches:
  the devices belong to another endpoint:
    subject: conveyor
    fails: its id lies under the endpoint's
    rules:
      - on: mhs.hello
        response: { result.endpoint_id: "mhs://localhost:740" }
  an id holds a space:
    subject: conveyor
    fails: its id is a URI
    rules:
      - on: mhs.devices.list
        when: $request.params = {}
        response: { "result.devices[0].device_id": "mhs://localhost:7400/lab/conveyor workcell" }
  the full list keeps the id that a driver gave itself:
    subject: conveyor
    fails: its id lies under the endpoint's
    rules:
      - on: mhs.devices.list
        when: $request.params.detail = 'full' and $history[-1].request.method = 'mhs.devices.list'
        response: { "result.devices[0].device_id": "mhs://driver/conveyor-workcell" }
  a device is listed that is not there:
    subject: conveyor
    fails: mhs.devices.get is answered without an error
    rules:
      - on: mhs.devices.list
        when: $request.params = {}
        response: { "result.devices[1]": { device_id: "mhs://localhost:7400/lab/unplugged" } }
  only the first device can be read:
    subject: lab
    fails: mhs.resource.read is answered without an error
    rules:
      - on: mhs.resource.read
        when: $endsWith($request.params.device_id, 'sample-mover')
        request: { params.device_id: "mhs://localhost:7400/lab/unplugged" }
  another manifest is served:
    subject: conveyor
    fails: its manifest is served
    rules:
      - on: mhs.devices.get
        response: { result.device_id: "mhs://localhost:7400/lab/other" }
