# yaml-language-server: $schema=../schemas/spec.schema.json
id: CAP-035
name: every bound class is in the catalogue or in an extension namespace
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-035]
required: true

assertions:
  there is a binding: { some: $bindings }
  no class is unknown:
    none: $bindings[$not(catalogued or $covers(['x-cap.*', 'cap.x.*'], capability_id))].capability_id
    mhs_code: MHS.CAPABILITY.UNKNOWN

detail: "{{ $count($bindings) }} binding(s) name a catalogued class or an extension"

catches:
  a private class poses as a core one:
    subject: conveyor
    fails: no class is unknown
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities[0].capability_id": cap.world.hurry.v1 }
  a device binds nothing:
    subject: conveyor
    fails: there is a binding
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities": [] }
