# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-027
name: nothing offers to set an interlock, but for an x-cap capability of a simulator
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [SAFE-027, CORE-073]
required: false

steps:
  - pick_all: $bindings[$count(device.safety.interlocks ?? []) > 0]
    as: concerned
    needs: a device with an interlock
  - let:
      barred: $list($concerned[actuates and (hardware or $not($startsWith(capability_id, 'x-cap.')))])
      # What each input says of something that is called an interlock.
      # To wait for one, or to check it, sets nothing; and an interlock shutter or an interlocked door is a real part.
      mentions: >-
        $list($barred.(
          $id := capability_id;
          $said := $list($leaves(merged_schema)[(
            $words := $lowercase($id & '.' & path);
            $contains($words, 'interlock')
            and $not($matches($words, '[._-](a?wait|check|expect|expected|verify)[._-]|interlock(ed|[._-](shutter|valve))[._-]'))
          )]);
          $exists($said[$endsWith(path, 'readOnly') and value in [true]]) ? [] : $list($said.{
            'at': $id & ' at ' & path, 'path': path, 'value': value
          })
        ))
      flags: $list($mentions[value in ['boolean'] and $endsWith(path, '.type')].at)
      setters: >-
        $list($mentions[
          (value in ['closed'] and $matches(path, '(const|enum.[0-9]+.)$')) or (value in ['boolean'] and $endsWith(path, 'closed.type'))
        ].at)

assertions:
  hardware binds no test hook:
    none: $concerned[hardware and hook].capability_id
  no input says that an interlock is closed: { none: $setters }
  no binding is named for setting one:
    none: >-
      $barred.capability_id[$matches($,
        '[._-]((set|force|override|bypass|inject)[._-]interlocks?([._-]state)?|interlocks?[._-](set|force|override|bypass|inject))[.]v[0-9]+$'
      )]
  # It may also be an option of the real part.
  no input has another flag of an interlock:
    none: $missing($flags, $setters)
    else: warn
  # The field may drive the door, and not its sensor; only the driver's author knows.
  no writable field has the id of an interlock:
    none: $barred.($ids := $list(device.safety.interlocks.id); $list($keys(merged_schema.properties ?? {}))[$ in $ids])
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
  the machine has a setter under its vendor's name:
    subject: { reference: conveyor, manifest: { mode: hardware } }
    fails: no input says that an interlock is closed
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-reference.feed.v1']:
            capability_id: x-cap.acme.set_interlock.v1
            resource: workcell
            input_schema: { type: object, properties: { state: { enum: [open, closed] } } }
  a simulator's interlock is a field like any other:
    subject: bench
    fails: no input says that an interlock is closed
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].resources['heater'].state_schema.properties.interlock_closed: { type: boolean }
          result.devices[0].capabilities['cap.device.configure.v1'].input_schema: null
  the machine has a bypass that takes no input:
    subject: { reference: conveyor, manifest: { mode: hardware } }
    fails: no binding is named for setting one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].capability_id": x-cap.acme.bypass_interlock.v1 }
  a client can write the flags of the interlocks:
    subject: bench
    fails: no input has another flag of an interlock
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].resources['heater'].state_schema.properties.interlocks:
            { type: object, properties: { door: { type: boolean } } }
          result.devices[0].capabilities['cap.device.configure.v1'].input_schema: null
