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
          - { read: { to: $first, resource_id: $resource.resource_id }, as: reading }
          - let:
              checked: $checkValue($resource.state_schema ?? {}, $reading.state)
              # A getter may have nothing to report, and a setting may have no getter.
              unknown: $list($leaves($reading.state)[value = null].path)
            assert:
              its state fits its schema:
                when: $not($exists($checked.unusable))
                none: $checked.errors[keyword != 'required' and $not(path in $unknown)].(path & ' ' & message)
          - when: $exists($checked.unusable)
            untested: "its state schema cannot be used: {{ $checked.unusable }}"
            remedy: mend the state_schema

catches:
  a getter hands on the instrument's text unparsed:
    subject: bench
    fails: its state fits its schema
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'heater'
        response: { result.state.setpoint: "25.0" }
