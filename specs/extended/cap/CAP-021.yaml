# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-021
name: every quantity in an input or output has a unit, which is a UCUM code
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-021]
required: false

let:
  # A schema does not say which numbers are physical, so a field's name has to. In current_loss, current is no quantity.
  physical: >-
    (^|[_.])(acceleration|angle|azimuth|current(?!_(?!([mun]?a|amps|limit|max|min|setpoint)($|_)))|distance|duration|energy|flow|force|frequency|height|length|mass|position|power|pressure|speed|temperature|time|torque|velocity|voltage|volume|wavelength|width|dbm|deg|hz|mm|ms|nm|rad|rpm|ul|um)s?($|[_.\[])
  pure_number: >-
    [_.](confidence|count|exponent|factor|fraction|gain|id|index|multiplier|probability|progress|ratio|reward|scale|score)s?($|\[)
  # An integer may be a count, unless its name ends in a unit, or in a quantity that nobody counts.
  in_a_unit: >-
    (^|[_.])(celsius|cm|dbm|deg|degrees|hz|kg|khz|kpa|mbar|mg|mhz|minutes|ml|mm|ms|mv|mw|nm|ns|rad|rpm|secs?|seconds|ul|um|us|(delay|duration|dwell|exposure|interval|period|time|timeout|wait)_s|duration|frequency|pressure|temperature(_[ck])?|voltage(_v)?|wavelength)($|\[)
  # These are seldom counts either, but may be a level or a raw reading.
  seldom_counted: >-
    (^|[_.])(acceleration|angle|distance|energy|flow|flow_rate|force|mass|power|speed|torque|velocity|volume)($|\[)

steps:
  - { use: extension_documents, with: { of: $bindings }, as: documents }
  - for_each: $bindings
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - let:
          inputs: $numericFields($binding.merged_schema)
          outputs: $numericFields($binding.output_schema)
          class: $binding.class ?? $documents[capability_id = $binding.capability_id][0] ?? {}
          mapped: $merge([$lookup($class, 'units') ?? {}, $binding.declared.semantics.units ?? {}])
          units: $append($list($append($inputs, $outputs).units), $list($keys($mapped).$lookup($mapped, $)))
          inherited: $list($numericFields($class.output_schema ?? {})[units != []].path)
          measured: $list($keys($binding.limits)[($lookup($binding.limits, $).unit ?? '1') != '1'])
          bare_inputs: $list($inputs[units = [] and $not($replace(path, '[*]', '') in $list($keys($mapped)))])
          bare_outputs: $list($outputs[units = [] and $not($replace(path, '[*]', '') in $list($keys($mapped)) or path in $inherited)])
          bare: >-
            $list($append($bare_inputs, $bare_outputs).{
              'path': path, 'integer': integer, 'words': $lowercase($replace(path, /([a-z]{2})([A-Z])/, '$1_$2'))
            })
          fractions: $list($bare[$not(integer)].path)
          quantities: $list($bare[$not(integer) and $matches(words, $physical) and $not($matches(words, $pure_number))].path)
        assert:
          each unit is a UCUM code:
            when: $units != []
            none: $units[$not($isUcum($))]
          each input whose limit is in a unit has one, its own or its class's:
            when: $measured != []
            none: $bare_inputs[path in $measured].path
          so has each fractional field that is named after a quantity:
            when: $append($inputs, $outputs) != []
            none: $quantities
          # The catalogue itself leaves some durations without one.
          so has each integer of an extension or a patch that is named after a measure:
            when: $value($not($binding.catalogued) or $binding.capability_id = 'cap.device.configure.v1') and $append($inputs, $outputs) != []
            none: $bare[integer and $matches(words, $in_a_unit)].path
          so has each such integer that is named after another quantity:
            when: $value($not($binding.catalogued) or $binding.capability_id = 'cap.device.configure.v1') and $append($inputs, $outputs) != []
            none: $bare[integer and $matches(words, $seldom_counted)].path
            else: warn
          # Even a ratio has one: 1 or % (CAP-024).
          so has every other fractional field, which may be a quantity too:
            when: $append($inputs, $outputs) != []
            none: $missing($fractions, $quantities)
            else: warn

detail: "the quantities of {{ $count($bindings) }} binding(s) have units"

catches:
  a volume is in a unit that UCUM does not have:
    subject: bench
    fails: each unit is a UCUM code
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.volume:
            { type: number, x-mhs-unit: microlitres }
  a volume has lost its unit:
    subject: bench
    fails: so has each fractional field that is named after a quantity
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].input_schema.properties.volume: { type: number }
  only its name says that a current is in milliamperes:
    subject: bench
    fails: so has each fractional field that is named after a quantity
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.current_ma: { type: number }
  only the limit says that a duration is in milliseconds:
    subject: bench
    fails: each input whose limit is in a unit has one, its own or its class's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.soak.v1'].input_schema.properties.duration_ms: { type: integer }
  the items of an array have none:
    subject: bench
    fails: so has every other fractional field, which may be a quantity too
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.strokes:
            { type: array, items: { type: number } }
  only its name says that a wavelength is in nanometres:
    subject: bench
    fails: so has each integer of an extension or a patch that is named after a measure
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.peak_nm: { type: integer }
  the units map of an extension's document is not in UCUM:
    subject: bench
    fails: each unit is a UCUM code
    rules:
      - when: $request.params.ref = 'x-cap.mhs-run.dose.v1'
        response: { result.schema.units: { volume: microlitres } }
  a setting is a temperature in whole degrees of no scale:
    subject: bench
    fails: so has each integer of an extension or a patch that is named after a measure
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].resources['heater'].state_schema.properties.alarm_temperature: { type: integer }
          result.devices[0].capabilities['cap.device.configure.v1'].input_schema: null
  only its name, in camel case, says that a time-out is in seconds:
    subject: bench
    fails: so has each integer of an extension or a patch that is named after a measure
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].input_schema.properties.timeoutS: { type: integer }
  a speed is a whole number of nothing:
    subject: bench
    fails: so has each such integer that is named after another quantity
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['x-cap.mhs-run.dose.v1'].output_schema.properties.speed: { type: integer }
