# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-026
name: the safety status lists every interlock, informative and unreadable ones too
about: runtime
level: CL3
group: SAFE
sends: nothing
spec_ref: [SAFE-026, CORE-073]
required: false

steps:
  - pick_all: "$devices.($device := $; (safety.interlocks ?? []).{ 'id': id, 'device_id': $device.device_id })"
    as: declared
    needs: a declared interlock
  - for_each: $declared
    each: interlock
    label: "{{ $interlock.id }} of {{ $interlock.device_id }}"
    steps:
      - use: interlock_reads
        with: { interlock: $interlock }
        as: state
        assert:
          the interlock is listed: $state != null
      # One that is open may stay so until a reset (SAFE-024).
      - when: $run.in_process and $state != 'open'
        inject: { fault: interlock_unknown, interlock: $interlock }
        steps:
          - use: interlock_shown
            with: { interlock: $interlock, wanted: unknown }
            as: blinded
            assert:
              it is listed as unknown while it cannot be read: $blinded = 'unknown'

detail: "{{ $count($declared) }} interlock(s) are listed"

catches:
  an interlock that gates nothing is left out:
    subject: bench
    fails: the interlock is listed
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks['drip_tray_seated']": null }
  an unreadable interlock drops off the list:
    subject: conveyor
    fails: it is listed as unknown while it cannot be read
    rules:
      - when: $response.result.interlocks[0].state = 'unknown'
        response: { result.interlocks: [] }
