# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-054
name: the safety status shows the e-stop's kind, whether it latches, and each interlock's source
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-054]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.safety.status
        to: $device
        omit: [session_id]
        as: status
      - let: { declared: "$device.safety.interlocks ?? []" }
      - for_each: $distinct($list($declared.source))
        may_be_empty: true
        each: source
        steps:
          - { use: unmarked_interlocks, with: { declared: $declared, status: $status, source: $source }, as: ids }
        gives: { source: $source, ids: $ids }
        as: unmarked
      - let:
          # Whatever a simulator declares, it may own that it is simulated.
          shown: >-
            $list($status.interlocks[
              $exists(source) and id in $list($declared.id) and $not(source = 'simulated' and $device.mode = 'simulated')
            ])
        assert:
          the kind of e-stop is the declared one: ($status.estop.kind ?? null) = $device.safety.estop.kind
          so is whether it latches: ($status.estop.latching ?? null) = $device.safety.estop.latching
          no interlock shows another source than the declared one: >-
            $missing($list($shown.{ 'id': id, 'source': source }), $list($declared.{ 'id': id, 'source': source })) = []
          a simulated interlock can be told from a hardware one:
            none: $unmarked[source = 'simulated' and ids != []].ids
          # The manifest shows these too.
          each of the others shows its declared source:
            none: $unmarked[source != 'simulated' and ids != []].ids
            else: warn

detail: "the status of {{ $count($devices) }} device(s) agrees with their manifests"

catches:
  a simulated door passes for a real one:
    subject: conveyor
    fails: no interlock shows another source than the declared one
    really: { "safety.interlocks[0].source": hardware }
  the status gives no sources:
    subject: conveyor
    fails: a simulated interlock can be told from a hardware one
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].source": null, "result.interlocks[0].description": null }
  the status says that the door is not simulated:
    subject: conveyor
    fails: a simulated interlock can be told from a hardware one
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].source": null, "result.interlocks[0].simulated": false }
  the status boasts of a hardware stop:
    subject: conveyor
    fails: the kind of e-stop is the declared one
    really: { safety.estop.kind: both }
  the status does not say that an operator turns the key:
    subject: bench
    fails: each of the others shows its declared source
    rules:
      - on: mhs.safety.status
        when: $endsWith($request.params.device_id, 'fluidics')
        response: { "result.interlocks['key_turned'].source": null, "result.interlocks['key_turned'].description": null }
  the stop does not latch as declared:
    subject: conveyor
    fails: so is whether it latches
    really: { safety.estop.latching: false }
