# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-005
name: an experimental class is announced by its device and by hello
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [CAP-005]
required: false

steps:
  - pick_all: $bindings[catalogued and class.status = 'experimental']
    as: experimental
    needs: a binding of a class that the catalogue calls experimental
  - { note: a manifest file does not show the features of hello, when: $not($exists($hello)) }

assertions:
  each is on a device with x-mhs-experimental:
    none: $experimental[(device.`x-mhs-experimental` ?? false) != true].capability_id
  hello has the feature:
    when: $exists($hello)
    that: $value('MHS.CAPABILITY.EXPERIMENTAL_PRESENT') in $hello.features

detail: "{{ $count($experimental) }} experimental binding(s) are announced"

catches:
  the device has no flag:
    subject: arm
    fails: each is on a device with x-mhs-experimental
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0]['x-mhs-experimental']": null }
  hello does not mention it:
    subject: arm
    fails: hello has the feature
    rules:
      - on: mhs.hello
        response: { result.features: [MHS.SAFETY.NOT_CERTIFIED] }
