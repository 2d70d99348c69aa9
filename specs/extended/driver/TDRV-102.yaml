# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-102
name: every resource can be read, and its state fits its schema
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [DRV-011]
required: false

steps:
  - pick_all: $bindings[position = 0]
    as: firsts
    needs: a device with a binding
  - for_each: $firsts
    each: first
    label: "{{ $first.device_id }}"
    steps:
      - for_each: $first.device.resources
        each: resource
        label: "{{ $resource.resource_id }}"
        steps:
          - read: { to: $first, resource_id: $resource.resource_id }
            may_fail_with: [MHS.DEVICE.OFFLINE, MHS.DEVICE.NOT_READY, MHS.DEVICE.BUSY, MHS.DEVICE.FAULTED, MHS.DEVICE.PRECONDITION_UNMET]
            as: reading
          - if: $step.reading.outcome != 'error'
            then:
              - let:
                  checked: $checkValue($resource.state_schema ?? {}, $reading.state)
                  # A getter may have nothing to report, and a setting may have no getter.
                  unknown: $list($leaves($reading.state)[value = null].path)
                  # A device may be outside the range that it can be sent to, and its driver must not clamp the reading.
                  ranges: [minimum, maximum, exclusiveMinimum, exclusiveMaximum]
                  measures: >-
                    $list(($resource.state_schema.required ?? [])[($lookup($resource.state_schema.properties, $).readOnly ?? false) = true])
                assert:
                  its state fits its schema:
                    when: $not($exists($checked.unusable))
                    none: $checked.errors[keyword != 'required' and $not(keyword in $ranges or path in $unknown)].(path & ' ' & message)
                  each reading is in its declared range:
                    none: $checked.errors[keyword in $ranges].(path & ' ' & message)
                    else: warn
                  no getter gives a null that its schema does not allow, as one does that returns nothing:
                    none: $checked.errors[keyword != 'required' and path in $unknown].path
                    else: warn
                  it has each read-only member that its schema requires:
                    none: $missing($measures, $keys($reading.state))
              - when: $exists($checked.unusable)
                untested: "its state schema cannot be used: {{ $checked.unusable }}"
                remedy: mend the state_schema
            else:
              - untested: "{{ $resource.resource_id }} could not be read: {{ $step.reading.mhs_code }}"
                remedy: see to the device

catches:
  a getter hands on the instrument's text unparsed:
    subject: bench
    fails: its state fits its schema
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.setpoint: "25.0" }
  a measure has no getter:
    subject: bench
    fails: it has each read-only member that its schema requires
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].resources['heater'].state_schema.required": [rated_power] }
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.rated_power: null }
  a getter reads in thousandths:
    subject: bench
    fails: each reading is in its declared range
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].resources['heater'].state_schema.properties.setpoint.maximum": 100 }
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.setpoint: 25000 }
  a getter forgets to return:
    subject: bench
    fails: no getter gives a null that its schema does not allow, as one does that returns nothing
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state: "$set($response.result.state, 'setpoint', null)" }
