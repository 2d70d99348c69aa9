# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-025
name: a simulator claims no hardware interlock, and the status says which are simulated
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [SAFE-025]
required: false

steps:
  - pick_all: >-
      $devices[(safety.interlocks ?? []) != []][mode = 'simulated' or $any(safety.interlocks.((source ?? '') = 'simulated'))]
    as: concerned
    needs: a simulator with an interlock, or a simulated interlock
  - for_each: $concerned
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { declared: $device.safety.interlocks }
        assert:
          a simulator declares no hardware interlock:
            when: $device.mode = 'simulated'
            none: $declared[(source ?? '') = 'hardware'].id
      - when: $run.transport != 'none'
        call: mhs.safety.status
        to: $device
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: status
      - if: $run.transport = 'none'
        then:
          - note: a manifest file does not show what the safety status reports
        else:
          # SAFE-001 asks for the method, from CL3 on.
          - needs:
              an endpoint with mhs.safety.status: $step.status.outcome != 'error'
          - use: unmarked_interlocks
            with: { declared: $declared, status: $status, source: simulated }
            as: unmarked
            assert:
              the status marks each simulated interlock as such:
                none: $unmarked
              a simulator's status shows no hardware interlock:
                when: $device.mode = 'simulated'
                none: $status.interlocks[(source ?? '') = 'hardware'].id

detail: "no simulated interlock of {{ $count($concerned) }} device(s) poses as a real one"

catches:
  a simulated door is declared as hardware:
    subject: conveyor
    fails: a simulator declares no hardware interlock
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.interlocks[0].source": hardware }
  the status does not say that the door is simulated:
    subject: conveyor
    fails: the status marks each simulated interlock as such
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].source": null }
  the endpoint runs a simulated key as a hardware one:
    subject: bench
    fails: a simulator's status shows no hardware interlock
    really: { "safety.interlocks['key_turned'].source": hardware }
  the status says that the door is not simulated:
    subject: conveyor
    fails: the status marks each simulated interlock as such
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].source": null, "result.interlocks[0].simulated": false }
  only another interlock is marked, beside the list:
    subject: conveyor
    fails: the status marks each simulated interlock as such
    rules:
      - on: mhs.safety.status
        response:
          result.interlocks[0].source: null
          result.x-vendor: { interlocks: [{ id: "$response.result.interlocks[0].id" }, { id: spare, source: simulated }] }
