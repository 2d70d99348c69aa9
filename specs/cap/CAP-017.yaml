# yaml-language-server: $schema=../schemas/spec.schema.json
id: CAP-017
name: no device declares less risk than a class that it binds
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-017]
required: true

assertions:
  no class outranks the risk of its device:
    none: $bindings[catalogued and (device.safety.risk_class ?? 'R0') < class.risk_class].capability_id

detail: "{{ $count($bindings[catalogued]) }} catalogued binding(s) keep to their risk floor"

catches:
  a liquid handler says that it is low-risk:
    subject: lab
    fails: no class outranks the risk of its device
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.risk_class": R1 }
