# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: CORE-043
name: every declared limit can be enforced as it is written
level: CL0
group: base
sends: nothing
spec_ref: [CORE-043]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { faults: $list($limitFaults($device)) }
        assert:
          each path leads to a field of the input: $list($faults[rule = 'limit-path-resolves'].message) = []
          each rule has only known members and values: $list($faults[rule = 'limit-rule-invalid'].message) = []
          each bound is on a field of a type that can be bounded: $list($faults[rule = 'limit-field-type'].message) = []
          per-element bounds fit their array: $list($faults[rule = 'limit-length'].message) = []
          each unit is that of its field: $list($faults[rule = 'limit-unit-matches-field'].message) = []
          class, binding and envelope leave some value: $list($faults[rule = 'limit-contradiction'].message) = []
          each envelope key is a capability id or pattern: $list($faults[rule = 'envelope-key-invalid'].message) = []
          each envelope key matches a binding: $list($faults[rule = 'envelope-unbound'].message) = []

detail: "the limits of {{ $count($devices) }} device(s) can be enforced"

catches:
  a path is misspelt:
    subject: conveyor
    fails: each path leads to a field of the input
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.tick: { max: 10 }
  an envelope path fits none of its bindings:
    subject: conveyor
    fails: each path leads to a field of the input
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].safety.envelope: { cap.world.*: { speed: { max: 10 } } }
  a member is misspelt:
    subject: conveyor
    fails: each rule has only known members and values
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { maxx: 10 }
  a budget has a window of its own invention:
    subject: conveyor
    fails: each rule has only known members and values
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { max: 10, per: fortnight }
  a text has a maximum:
    subject: bench
    fails: each bound is on a field of a type that can be bounded
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.actuation.pump.v1'].limits.direction: { max: 10 }
  a scalar has a bound for each element:
    subject: conveyor
    fails: per-element bounds fit their array
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.world.step.v1'].limits.ticks: { max: [10, 20] }
  microlitres are limited in millilitres:
    subject: bench
    fails: each unit is that of its field
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.actuation.pump.v1'].limits.volume.unit: mL
  the envelope starts above the binding's maximum:
    subject: bench
    fails: class, binding and envelope leave some value
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].safety.envelope: { cap.actuation.pump.v1: { flow_rate: { min: 600 } } }
  the envelope is keyed by a field:
    subject: conveyor
    fails: each envelope key is a capability id or pattern
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].safety.envelope: { ticks: { ticks: { max: 10 } } }
  the envelope limits a class that is not bound:
    subject: conveyor
    fails: each envelope key matches a binding
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].safety.envelope: { cap.world.steps.v1: { ticks: { max: 10 } } }
