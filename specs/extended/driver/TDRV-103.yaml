# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-103
name: what is written reads back, in the state and in the output
about: driver
level: CL2
# The group in which the least has been written before it.
group: base
sends: actuation
last: true
spec_ref: [CORE-071, DRV-011]
required: false

steps:
  - { use: driver_bindings, as: found }
  - pick_all: $found.runnable[actuates and $not(stop or safe_state or reenable) and (expect != {} or $not(input_free))]
    as: writers
    needs: a binding that takes an input and may be run
  # Of a setting without a getter, an endpoint may show what it was last sent, and nothing before that.
  - for_each: $writers[capability_id = 'cap.device.configure.v1']
    may_be_empty: true
    each: patched
    steps:
      - { read: $patched, as: untouched }
    gives:
      ids: $list($missing($keys($patched.input_schema.properties ?? {}), $keys($untouched.state)).($patched.device_id & $patched.resource & $))
    as: getterless
  - for_each: $writers
    each: binding
    label: "{{ $binding.device_id }}: {{ $binding.capability_id }}"
    steps:
      - if: $binding.expect != {}
        then:
          - { use: attempted, with: { to: $binding, input: $binding.input }, as: sent }
          - { use: state_holds, when: $sent.completed, with: { of: $binding, wanted: $binding.expect }, as: held }
          - when: $not($sent.completed) or $held.unread != []
            untested: "its expect could not be looked for; the command ended as {{ $sent.ending }}"
            remedy: give it a valid input in --fixtures that the device takes as it starts
          - for_each: $held.misses ?? []
            may_be_empty: true
            each: miss
            label: "after {{ $json($binding.input) }}, {{ $miss }}"
            steps:
              - assert:
                  the state holds what the fixtures expect: { none: $held.misses }
      - { use: read_back, with: { to: $binding, input: $binding.input }, as: first }
      - let:
          settings: >-
            $binding.capability_id = 'cap.device.configure.v1'
              ? $keys($binding.input_schema.properties ?? {})
              : $distinct($list($first.fields.input_field))
          # Hardware gets only its operator's inputs, and a budget is left to the tests of budgets.
          further: >-
            $settings = [] ? [] : ($binding.hardware or $binding.cumulative != [])
              ? $list($binding.alternate ?? []) : $variedInputs($binding, $settings)
      - for_each: $further
        may_be_empty: true
        each: input
        steps:
          - { use: read_back, with: { to: $binding, input: $input }, as: next }
        gives: $next
        as: rest
      - let: { fields: "$append($first.fields, $list($rest.fields))" }
        assert:
          # TDRV-101 sends one patch, and so meets only some of the setters.
          no setter raises an exception of its own:
            none: $append([$first], $rest)[sent != null and sent.slip].($json(input) & ' ended as ' & sent.ending)
      - { use: agreeing, with: { to: $binding, fields: $fields } }
      - let:
          # A patch's own output may only repeat it, too.
          shown: >-
            $list($fields[
              off <= 0.02 and (resource != 'output' or $binding.capability_id != 'cap.device.configure.v1')
              and $not($binding.device_id & resource & input_field in $list($getterless.ids))
            ])
          unseen: "$settings = [] ? ['its input'] : $missing($settings, $list($shown.input_field))"
    gives:
      shown: $distinct($list($shown.at))
      gap: "$unseen = [] or $binding.expect != {} ? '' : $join($unseen, ', ') & ' of ' & $binding.capability_id"
      expects: $binding.expect != {}
    as: results
  - let: { gaps: "$distinct($list($results[gap != ''].gap))" }
  - when: $gaps != []
    note: "nothing showed {{ $join($gaps, '; ') }}: add a getter, or an expect in --fixtures"
  - needs:
      a field that shows what was written:
        some: $results[shown != [] or expects]
        remedy: add a getter, or give an expect in --fixtures

assertions:
  something that was written was seen: { some: "$results[shown != [] or expects]", unprovable: the need above skips the test first }

detail: "{{ $count($results.shown) }} field(s) agreed with their input, and {{ $count($results[expects]) }} expect(s) held"

catches:
  a setter other than the probe ignores its argument:
    subject: bench
    fails: two inputs give two results
    rules:
      - on: mhs.command
        when: $exists($request.params.input.setpoint)
        request: { params.input.setpoint: 25 }
  37 is written and 37000 reads back:
    subject: bench
    fails: it is in the unit that it declares
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.setpoint: $response.result.state.setpoint * 1000 }
  two joints are swapped:
    subject: arm
    fails: what is written reads back
    rules:
      - on: mhs.command
        when: $exists($request.params.input.joint_positions)
        request: { params.input.joint_positions: $reverse($request.params.input.joint_positions) }
  a switch is inverted:
    subject: bench
    fails: what is written reads back
    rules:
      - on: mhs.command
        when: $exists($request.params.input.fan)
        request: { params.input.fan: $not($request.params.input.fan) }
  an output is in millilitres:
    subject: lab
    fails: it is in the unit that it declares
    rules:
      - on: mhs.command
        when: $exists($response.result.output.aspirated_volume)
        response: { result.output.aspirated_volume: $response.result.output.aspirated_volume / 1000 }
  a reading is a little off:
    subject: bench
    fails: a field with the name of an input agrees with it
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.setpoint: $response.result.state.setpoint * 1.05 }
  a move goes to another place, under the driver's own names:
    subject:
      reference: lab
      fixtures:
        cap.sample.move.v1:
          valid: { sample_id: plate_1, from: { location: liquid_handler }, to: { location: reader } }
          expect: { bench: { location: reader } }
    fails: the state holds what the fixtures expect
    rules:
      - on: mhs.command
        when: $request.params.capability_id = 'cap.sample.move.v1'
        request: { params.input.to.location: output }
  a setter other than the first has a typo:
    subject: bench
    fails: no setter raises an exception of its own
    rules:
      - on: mhs.command
        when: $exists($request.params.input.fan)
        response:
          result.status: failed
          result.error: { mhs_code: MHS.ADAPTER.SHIM_FAILED, message: driver raised AttributeError }
