# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-020
name: every interlock has an id, a description and a source, and no empty list of what it gates
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [SAFE-020, CORE-073]
required: false

steps:
  - pick_all: $devices[(safety.interlocks ?? []) != []]
    as: guarded
    needs: a device with an interlock
  - for_each: $guarded
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - for_each: $device.safety.interlocks
        each: interlock
        label: "{{ $interlock.id ?? 'an interlock' }}"
        steps:
          - assert:
              it has an id: $trim($interlock.id) != ''
              it has a description: $trim($interlock.description) != ''
              it names its source: $interlock.source in ['hardware', 'software', 'operator', 'simulated']
              its required_for is not empty:
                when: $exists($interlock.required_for)
                some: $interlock.required_for
      - assert:
          no two interlocks share an id:
            none: $duplicates($list($device.safety.interlocks.id))

detail: "{{ $count($list($guarded.safety.interlocks)) }} interlock(s) are fully declared"

catches:
  an interlock is not described:
    subject: conveyor
    fails: it has a description
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[0].description": null }
  an interlock has no source:
    subject: conveyor
    fails: it names its source
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[0].source": null }
  an interlock gates an empty list:
    subject: conveyor
    fails: its required_for is not empty
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[0].required_for": [] }
  one id stands for two interlocks:
    subject: lab
    fails: no two interlocks share an id
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[1].id": door_closed }
  an interlock has a blank id:
    subject: conveyor
    fails: it has an id
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[0].id": " " }
