# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-108
name: every interlock of a simulated device can be read
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [DRV-010, CORE-073]
required: false

steps:
  - pick_all: $bindings[position = 0 and mode = 'simulated' and $count(device.safety.interlocks ?? []) > 0]
    as: guarded
    needs: a simulated device with an interlock
  - for_each: $guarded
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.safety.status
        to: $device
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: status
      # SAFE-001 asks for the method, from CL3 on.
      - needs:
          an endpoint with mhs.safety.status: $step.status.outcome != 'error'
      - assert:
          each declared interlock has a reading:
            none: $missing($list($device.device.safety.interlocks.id), $list($status.interlocks.id))
          # A simulation may mean it, as of a key that no operator has turned yet.
          no interlock reads unknown, as one does whose hook raises or returns no boolean:
            none: $status.interlocks[state = 'unknown'].id
            else: warn

catches:
  a hook returns 1 for closed:
    subject: conveyor
    fails: no interlock reads unknown, as one does whose hook raises or returns no boolean
    rules:
      - { on: mhs.safety.status, response: { "result.interlocks[0].state": unknown } }
  the driver reports none:
    subject: conveyor
    fails: each declared interlock has a reading
    rules:
      - { on: mhs.safety.status, response: { result.interlocks: [] } }
