# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: SAFE-054
name: the safety status shows the e-stop's kind, whether it latches, and each interlock's source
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
        assert:
          the kind of e-stop is the declared one: ($status.estop.kind ?? null) = $device.safety.estop.kind
          so is whether it latches: ($status.estop.latching ?? null) = $device.safety.estop.latching
          each interlock shows its declared source: >-
            $missing(
              $list(($device.safety.interlocks ?? []).{ 'id': id, 'source': source }),
              $list($status.interlocks.{ 'id': id, 'source': source ?? null })
            ) = []

detail: "the status of {{ $count($devices) }} device(s) agrees with their manifests"

catches:
  a simulated door passes for a real one:
    subject: conveyor
    fails: each interlock shows its declared source
    really: { "safety.interlocks[0].source": hardware }
  the status gives no sources:
    subject: conveyor
    fails: each interlock shows its declared source
    rules:
      - when: $request.method = 'mhs.safety.status'
        response: { "result.interlocks[0].source": null }
  the status boasts of a hardware stop:
    subject: conveyor
    fails: the kind of e-stop is the declared one
    really: { safety.estop.kind: both }
