# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: CAP-021
name: every quantity in an input or output has a unit, which is a UCUM code
level: CL0
group: base
sends: nothing
spec_ref: [CAP-021]
required: false

steps:
  - for_each: $bindings
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - let:
          inputs: $numericFields($binding.merged_schema)
          outputs: $numericFields($binding.output_schema)
          units: $list($append($inputs, $outputs).units)
          inherited: $list($numericFields($binding.class.output_schema ?? {})[units != []].path)
          measured: $list($keys($binding.limits)[$exists($lookup($binding.limits, $).unit)])
        # An integer may be a count, which needs no unit. Even a ratio has one: 1 or % (CAP-024).
        assert:
          each unit is a UCUM code:
            when: $units != []
            that: $list($units[$not($isUcum($))]) = []
          each fractional input has a unit, its own or its class's:
            when: $count($list($inputs)) > 0
            that: $list($inputs[$not(integer) and units = []].path) = []
          so has each whole-number input whose limit is in a unit:
            when: $count($measured) > 0
            that: $list($inputs[integer and units = [] and path in $measured and $lookup($binding.limits, path).unit != '1'].path) = []
          each fractional output has a unit, its own or its class's:
            when: $count($list($outputs)) > 0
            that: $missing($list($outputs[$not(integer) and units = []].path), $inherited) = []

detail: "the quantities of {{ $count($bindings) }} binding(s) have units"

catches:
  a volume is in a unit that UCUM does not have:
    subject: bench
    fails: each unit is a UCUM code
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.volume:
            { type: number, x-mhs-unit: microlitres }
  a volume has lost its unit:
    subject: bench
    fails: each fractional input has a unit, its own or its class's
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].input_schema.properties.volume: { type: number }
  only the limit says that a duration is in milliseconds:
    subject: bench
    fails: so has each whole-number input whose limit is in a unit
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['x-cap.mhs-run.soak.v1'].input_schema.properties.duration_ms: { type: integer }
  the items of an array have none:
    subject: bench
    fails: each fractional output has a unit, its own or its class's
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.strokes:
            { type: array, items: { type: number } }
