# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-030
name: the reference file is valid, and tells the truth of bindings, risks, limits and safety
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CORE-030, CORE-031, CORE-003]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.devices.get
        params: { device_id: $device.device_id }
        as: served
        assert:
          it has a reference file, or says why not: >-
            $type($served.reference ?? null) = 'object' or $type($served.`x-mhs-reference-error` ?? null) = 'string'
      - if: $type($served.reference ?? null) != 'object'
        then:
          - untested: "it has no reference file: {{ $served.`x-mhs-reference-error` }}"
        else:
          - let: { file: $served.reference, own: "$list($bindings[device_id = $device.device_id])" }
            assert:
              the file is valid by its schema:
                none: $schemaErrors('manifest', $set($device, 'reference', $file))[$contains($, 'reference')]
          - call: mhs.devices.get
            params: { device_id: $device.device_id }
            as: again
            assert:
              it is the same when asked again: ($again.reference ?? null) = $file
              it names the device and its mode: $file.device.id = $device.device_id and $file.device.mode = $device.mode
              it lists no binding that the device lacks:
                none: $missing($list($append($file.actions, $file.measures)[$exists(cap_id)].cap_id), $list($own.capability_id))
              no risk is below the device's:
                none: $append([$file.device], $append($file.actions, $file.adjusts))[(risk ?? 'R3') < $device.safety.risk_class]
              it gives the device's e-stop, safe state and interlocks: >-
                $file.safety.estop.kind = $device.safety.estop.kind
                and $file.safety.estop.latching = $device.safety.estop.latching
                and $sort($file.safety.safe_state.achieved_by) = $sort($device.safety.safe_state.achieved_by ?? [])
                and $missing($list(($device.safety.interlocks ?? []).id), $list(($file.safety.interlocks ?? []).id)) = []
              a watchdog that it gives is the device's:
                when: $exists($file.safety.watchdog_ms) and $exists($device.watchdog_ms)
                that: $file.safety.watchdog_ms = $device.watchdog_ms
              # The schema lets it be left out.
              it gives the device's watchdog:
                when: $exists($device.watchdog_ms)
                that: $exists($file.safety.watchdog_ms)
                else: warn
              it does not say that every limit is set while one is not:
                when: ($file.safety.operator_required ?? null) = []
                none: $own[operator_required != []].capability_id
              each binding comes with its effective limits:
                none: $served.capabilities[$type(`x-mhs-effective-limits`.limits ?? null) != 'object'].capability_id
          - for_each: $device.resources
            each: resource
            label: "{{ $resource.resource_id }}"
            steps:
              - let:
                  here: $resource.resource_id
                  listed: $list($append($file.measures, $file.adjusts)[(resource ?? $here) = $here].$split(name, '.'))
                  nameable: $list($keys($resource.state_schema.properties ?? {})[$matches($, '^[A-Za-z_][A-Za-z0-9_-]*$')])
                assert:
                  each field of the state is a measure or a setting:
                    none: $missing($nameable, $listed)
                  without a configure binding, nothing is a setting:
                    when: $not($exists($own[capability_id = 'cap.device.configure.v1' and resource = $here]))
                    none: $file.adjusts[(resource ?? null) = $here or $count($device.resources) = 1].name
          - for_each: $own
            may_be_empty: true
            each: binding
            steps:
              - let:
                  here: $binding.resource
                  settings: $list($file.adjusts[(resource ?? $here) = $here])
                  action?: $file.actions[cap_id = $binding.capability_id and (resource ?? $here) = $here][0]
                  effective: >-
                    $served.capabilities[capability_id = $binding.capability_id and (resource ?? $here) = $here][0]
                    .`x-mhs-effective-limits`
                # No shape is prescribed for these, so a mention will do.
                assert:
                  the effective limits mention each budget:
                    none: $binding.cumulative[$not($contains($json($effective), per))].path
                  and each limit that an operator has yet to set:
                    none: $binding.operator_required[$not($contains($json($effective), $substringBefore($, '[')))]
              - { use: published_limits, with: { binding: $binding, published: $effective.limits } }
              - if: $binding.capability_id = 'cap.device.configure.v1'
                then:
                  - assert:
                      it adjusts just the fields that can be written: >-
                        $missing($list($keys($binding.merged_schema.properties ?? {})), $list($settings.name)) = []
                        and $missing($list($settings.$substringBefore(name, '.')), $list($keys($binding.merged_schema.properties ?? {}))) = []
                  - { use: reference_limits, with: { binding: $binding, fields: $settings } }
                else:
                  - assert:
                      it lists each binding, and as a measure only a read that needs no input: >-
                        $exists($action) or (
                          $not($binding.actuates) and ($binding.merged_schema.required ?? []) = []
                          and $binding.capability_id in $list($file.measures[$exists(cap_id) and (resource ?? $here) = $here].cap_id)
                        )
                      a read that needs no input is a measure:
                        # A measure has no room for a limit.
                        when: >-
                          $binding.catalogued and $binding.verb = 'read' and $checkValue($binding.merged_schema, {}).valid
                          and $effective.limits = {} and $binding.operator_required = [] and $binding.cumulative = []
                        some: $file.measures[(cap_id ?? null) = $binding.capability_id and (resource ?? $here) = $here]
                  - { use: reference_limits, with: { binding: $binding, fields: $action.inputs }, when: $exists($action) }

detail: "the reference files of {{ $count($devices) }} device(s) agree with what is served"

catches:
  there is no file, and no word of why:
    subject: conveyor
    fails: it has a reference file, or says why not
    rules:
      - { on: mhs.devices.get, response: { result.reference: null } }
  the file drops the notice that nothing is certified:
    subject: conveyor
    fails: the file is valid by its schema
    rules:
      - { on: mhs.devices.get, response: { result.reference.safety.not_certified: false } }
  the file is made anew, and differently, for each request:
    subject: conveyor
    fails: it is the same when asked again
    rules:
      - { on: mhs.devices.get, response: { result.reference.device.model: $ulid() } }
  a simulator's file says that it is hardware:
    subject: conveyor
    fails: it names the device and its mode
    rules:
      - { on: mhs.devices.get, response: { result.reference.device.mode: hardware } }
  the file offers an action that is not bound:
    subject: conveyor
    fails: it lists no binding that the device lacks
    rules:
      - { on: mhs.devices.get, response: { "result.reference.actions[0].cap_id": cap.motion.home.v1 } }
  the file plays a risk down:
    subject: conveyor
    fails: no risk is below the device's
    rules:
      - { on: mhs.devices.get, response: { "result.reference.actions[0].risk": R0 } }
  the file hides the interlocks:
    subject: conveyor
    fails: it gives the device's e-stop, safe state and interlocks
    rules:
      - { on: mhs.devices.get, response: { result.reference.safety.interlocks: [] } }
  the file gives another watchdog:
    subject: { reference: conveyor, manifest: { watchdog_ms: 60000 } }
    fails: a watchdog that it gives is the device's
    rules:
      - { on: mhs.devices.get, response: { result.reference.safety.watchdog_ms: 60 } }
  the file leaves the watchdog out:
    subject: { reference: conveyor, manifest: { watchdog_ms: 60000 } }
    fails: it gives the device's watchdog
    rules:
      - { on: mhs.devices.get, response: { result.reference.safety.watchdog_ms: null } }
  the file has nothing left for the operator:
    subject: &unset
      reference: conveyor
      manifest: { "capabilities['x-cap.mhs-reference.feed.v1'].limits.count": operator_required }
    fails: it does not say that every limit is set while one is not
    rules:
      - { on: mhs.devices.get, response: { result.reference.safety.operator_required: [] } }
  the effective limits leave out the budgets:
    subject: { reference: bench, device: 0 }
    fails: the effective limits mention each budget
    rules:
      - { on: mhs.devices.get, response: { "result.capabilities['x-cap.mhs-run.purge.v1'].x-mhs-effective-limits.cumulative": [] } }
  the effective limits leave out what the operator must set:
    subject: *unset
    fails: and each limit that an operator has yet to set
    rules:
      - { on: mhs.devices.get, response: { "result.capabilities['x-cap.mhs-reference.feed.v1'].x-mhs-effective-limits": { limits: {} } } }
  the file hides what can be written:
    subject: bench
    fails: it adjusts just the fields that can be written
    rules:
      - on: mhs.devices.get
        response:
          result.reference.measures: "$append($response.result.reference.measures, $list($response.result.reference.adjusts.{ 'name': name, 'type': type }))"
          result.reference.adjusts: []
  the file hides what can be measured:
    subject: conveyor
    fails: each field of the state is a measure or a setting
    rules:
      - { on: mhs.devices.get, response: { result.reference.measures: "$list($response.result.reference.measures[$exists(cap_id)])" } }
  the file offers a setting that nothing can write:
    subject: conveyor
    fails: without a configure binding, nothing is a setting
    rules:
      - { on: mhs.devices.get, response: { result.reference.adjusts: [{ name: speed_mm_s, type: number, resource: belt }] } }
  a binding's effective limits are not served:
    subject: conveyor
    fails: each binding comes with its effective limits
    rules:
      - { on: mhs.devices.get, response: { "result.capabilities[0].x-mhs-effective-limits": null } }
  the effective limits are a stub:
    subject: conveyor
    fails: the effective limits name each limited field
    rules:
      - on: mhs.devices.get
        response: { "result.capabilities['x-cap.mhs-reference.feed.v1'].x-mhs-effective-limits.limits": {} }
  the effective limits leave out the envelope:
    subject:
      reference: conveyor
      manifest: { safety.envelope: { x-cap.mhs-reference.feed.v1: { count: { max: 4 } } } }
    fails: the effective limits give the bounds that are enforced
    rules:
      - on: mhs.devices.get
        response: { "result.capabilities['x-cap.mhs-reference.feed.v1'].x-mhs-effective-limits.limits.count.max": 32 }
  the file hides the actions:
    subject: conveyor
    fails: it lists each binding, and as a measure only a read that needs no input
    rules:
      - { on: mhs.devices.get, response: { result.reference.actions: [] } }
  every read is listed as an action:
    subject: bench
    fails: a read that needs no input is a measure
    rules:
      - on: mhs.devices.get
        response:
          result.reference.actions: >-
            $append($response.result.reference.actions, $list($response.result.reference.measures[$exists(cap_id)].{
              'name': name, 'cap_id': cap_id, 'resource': resource, 'inputs': [], 'outputs': [], 'risk': 'R3'
            }))
          result.reference.measures: $list($response.result.reference.measures[$not($exists(cap_id))])
  the file shows a wider limit than is enforced:
    subject: bench
    fails: the file shows the limit that is enforced
    rules:
      - on: mhs.devices.get
        when: $count($response.result.reference.adjusts) > 0
        response: { "result.reference.adjusts[0].limit.max": 1000 }
  the file shows a limit that no operator has set:
    subject:
      reference: bench
      device: 0
      manifest: { "capabilities['cap.device.configure.v1'].limits.setpoint": operator_required }
    fails: the file shows that an operator has yet to set it
    rules:
      - on: mhs.devices.get
        when: $count($response.result.reference.adjusts) > 0
        response: { "result.reference.adjusts[0].limit": { max: 60 } }
