id: TOLD-002
name: no binding is wider than its class (advisory)
level: CL0
group: base
sends: nothing
spec_ref: [CAP-016, CAP-018]
required: false

let:
  drifts: >-
    $list($bindings[catalogued].(
      $id := capability_id;
      $drift($).($id & ' ' & rule & ' at ' & path)
    ))

assertions:
  no binding drifts from its class:
    that: $drifts = []
    mhs_code: MHS.INTERNAL.SCHEMA_DRIFT

detail: "{{ $count($list($bindings[catalogued])) }} catalogued binding(s) stay within their class"

catches:
  a bound is wider than the class's:
    subject: conveyor
    fails: no binding drifts from its class
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.world.step.v1'].input_schema.properties.ticks.maximum: 20000
  a limit is wider than the class's:
    subject: lab
    fails: no binding drifts from its class
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].limits.volume.max: 5000
