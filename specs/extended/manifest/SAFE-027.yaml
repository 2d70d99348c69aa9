# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-027
name: no hardware has a test hook, and no write sets a field that is named for an interlock
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [SAFE-027, CORE-073]
required: false

steps:
  - pick_all: $bindings[$count(device.safety.interlocks ?? []) > 0 and (hardware or capability_id = 'cap.device.configure.v1')]
    as: concerned
    needs: hardware with an interlock, or an interlock beside a resource that can be written

assertions:
  hardware binds no test hook:
    none: $concerned[hardware and hook].capability_id
  # The field may drive the door, and not its sensor; only the driver's author knows.
  no writable field has the id of an interlock:
    none: >-
      $concerned[capability_id = 'cap.device.configure.v1'].(
        $ids := $list(device.safety.interlocks.id); $list($keys(merged_schema.properties ?? {}))[$ in $ids]
      )
    else: warn

detail: "{{ $count($concerned) }} binding(s) show no way to set an interlock"

catches:
  the test profile is served on the machine:
    subject: { reference: conveyor, manifest: { mode: hardware } }
    fails: hardware binds no test hook
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities[0].capability_id": x-cap.mhs-test.set_interlock.v1 }
  a client can write that the door is closed:
    subject: bench
    fails: no writable field has the id of an interlock
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].resources['heater'].state_schema.properties.door_closed: { type: boolean }
          result.devices[0].capabilities['cap.device.configure.v1'].input_schema: null
