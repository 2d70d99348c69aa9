# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: CAP-022
name: every unit is a UCUM code, and is the class's where the class has one
level: CL0
group: base
sends: nothing
spec_ref: [CAP-022]
required: false

let:
  schemas: >-
    $value([$bindings.merged_schema, $bindings.output_schema, $devices.resources[$exists(state_schema)].state_schema])
  units: $distinct($list($schemas.$numericFields($).units))

needs:
  a field with a unit: $count($units) > 0

assertions:
  each unit is a UCUM code: $list($units[$not($isUcum($))]) = []
  no binding shows a native unit in place of its class's: >-
    $list($bindings.($id := capability_id; $drift($)[rule = 'unit'].($id & ' at ' & path))) = []

detail: "{{ $count($units) }} distinct unit(s) are UCUM codes"

catches:
  a temperature is in degC:
    subject: bench
    fails: each unit is a UCUM code
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].resources['heater'].state_schema.properties.setpoint: { type: number, x-mhs-unit: degC }
  a pump takes its volume in the driver's millilitres:
    subject: bench
    fails: no binding shows a native unit in place of its class's
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['cap.actuation.pump.v1'].input_schema.properties.volume:
            { type: number, x-mhs-unit: mL }
