# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-036
name: no binding gives the path of a core class another version or meaning
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-036]
required: false

let:
  uncatalogued: $list($bindings[$not(catalogued)].capability_id)

assertions:
  no core class has a version of the vendor's:
    none: $uncatalogued[$exists($classOf($replace($, /[.]v[0-9]+$/, '.v1')))]
  no extension is a core path with no vendor in front:
    none: $uncatalogued[$exists($classOf($replace($, /^(x-cap|cap[.]x)[.](.+)[.]v[0-9]+$/, 'cap.$2.v1')))]
  no core id is bound with another verb:
    none: $bindings[catalogued and (declared.verb ?? verb) != verb].capability_id

detail: "{{ $count($bindings) }} binding(s) leave the core classes as they are"

catches:
  a vendor issues version 2 of a core class:
    subject: lab
    fails: no core class has a version of the vendor's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.aspirate.v1'].capability_id: cap.fluid.aspirate.v2
  an extension shadows a core class:
    subject: lab
    fails: no extension is a core path with no vendor in front
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.aspirate.v1'].capability_id: x-cap.fluid.aspirate.v1
  a read is redefined as an action:
    subject: lab
    fails: no core id is bound with another verb
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.level.v1'].verb: invoke
