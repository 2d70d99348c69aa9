# yaml-language-server: $schema=../schemas/spec.schema.json
id: CAP-016
name: no binding is wider than its class (advisory)
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-016, CAP-018]
required: false

steps:
  - for_each: $bindings[catalogued]
    may_be_empty: true
    each: binding
    steps:
      - { use: drift_of, with: { binding: $binding }, as: places }
    gives: { places: $places }
    as: drifts

assertions:
  no binding drifts from its class:
    none: $drifts.places
    mhs_code: MHS.INTERNAL.SCHEMA_DRIFT

detail: "{{ $count($bindings[catalogued]) }} catalogued binding(s) stay within their class"

catches:
  a bound is wider than the class's:
    subject: conveyor
    fails: no binding drifts from its class
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].input_schema.properties.ticks.maximum: 20000
  a limit is wider than the class's:
    subject: lab
    fails: no binding drifts from its class
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].limits.volume.max: 5000
