# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: SAFE-027
name: no binding sets an interlock, but for the test hooks of a simulation
level: CL0
group: base
sends: nothing
spec_ref: [SAFE-027]
required: false

let:
  guarded: $list($devices[$count(safety.interlocks ?? []) > 0])

needs:
  a device with an interlock: $count($guarded) > 0

steps:
  - for_each: $guarded
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          own: $list($bindings[device_id = $device.device_id])
          writable: $list($own[capability_id = 'cap.device.configure.v1'].$keys(merged_schema.properties ?? {}))
        assert:
          no interlock is a field that mhs.resource.write can set: >-
            $list($device.safety.interlocks[id in $writable].id) = []
          hardware binds no test hook: >-
            $list($own[hardware and $startsWith(capability_id, 'x-cap.mhs-test.')].capability_id) = []

detail: "{{ $count($guarded) }} device(s) declare no way to set an interlock outside a simulation's test hooks"

catches:
  the door is a writable parameter:
    subject: bench
    fails: no interlock is a field that mhs.resource.write can set
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].resources['heater'].state_schema.properties.door_closed: { type: boolean }
          result.devices[0].capabilities['cap.device.configure.v1'].input_schema.properties.door_closed: { type: boolean }
  the test profile is served on the real machine:
    subject: { reference: conveyor, test_profile: true }
    fails: hardware binds no test hook
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].mode": hardware }
