# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-111
name: hardware publishes the concurrency that is in force
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CORE-061]
required: false

let:
  strictness: { shared: 0, serialized: 1, exclusive: 2 }

steps:
  - pick_all: $bindings[hardware and actuates]
    as: physical
    needs: a binding of a hardware or hybrid device that actuates
  - for_each: $physical
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - call: mhs.devices.get
        params: { device_id: $binding.device_id }
        as: manifest
      - let:
          served: $manifest.capabilities[capability_id = $binding.capability_id and (resource ?? $binding.resource) = $binding.resource][0]
          concurrency: $served.constraints.concurrency ?? 'none'
          summary?: >-
            $hello.devices[device_id = $binding.device_id].(capabilities ?? [])[
              (capability_id ?? null) = $binding.capability_id and (resource ?? null) = $binding.resource
            ][0]
        assert:
          a stop or a safe-state action is shared:
            when: $binding.stop or $binding.safe_state
            that: $concurrency = 'shared'
          any other states one, and none looser than its class's:
            when: $not($binding.stop or $binding.safe_state)
            that: ($lookup($strictness, $concurrency) ?? -1) >= $lookup($strictness, $binding.class.concurrency ?? 'shared')
          the device's summary agrees:
            when: $exists($summary.exclusive) and $concurrency != 'serialized'
            that: $summary.exclusive = ($concurrency = 'exclusive')

detail: "{{ $count($physical) }} binding(s) publish their concurrency"

catches:
  a stop is published as its class has it:
    subject: &machine { reference: conveyor, manifest: { mode: hardware } }
    fails: a stop or a safe-state action is shared
    rules:
      - { on: mhs.devices.get, response: { "result.capabilities['cap.motion.stop.v1'].constraints.concurrency": exclusive } }
  a binding loosens its class:
    subject: *machine
    fails: any other states one, and none looser than its class's
    rules:
      - { on: mhs.devices.get, response: { "result.capabilities['cap.actuation.valve.v1'].constraints.concurrency": shared } }
  the summary calls a stop exclusive:
    subject: *machine
    fails: the device's summary agrees
    rules:
      - { on: mhs.hello, response: { "result.devices[0].capabilities['cap.motion.stop.v1'].exclusive": true } }
