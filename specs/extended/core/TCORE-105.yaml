# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-105
name: a reset ends the retries of a stop that has failed
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-082]
required: false

steps:
  - { use: native_stop, as: target }
  - inject: { fault: stop_raise, to: $target }
    steps:
      - estop: $target
      - { reset: $target, as: reset }
      - needs:
          a reset that comes between two retries:
            that: $reset.status = 'completed'
            remedy: run again when the endpoint has less to do
      - let: { calls: "$count($run.bridge_calls[device_id = $target.device_id])" }
      - wait: 400
      - call: mhs.safety.status
        to: $target
        assert:
          the driver is left alone: $count($run.bridge_calls[device_id = $target.device_id]) = $calls
  - { use: reenabled, with: { of: $target } }

detail: no retry followed the reset

catches:
  a retry stops the device again after its reset:
    subject: conveyor
    fails: the driver is left alone
    rules:
      - on: mhs.safety.status
        when: $count($list($history[request.method = 'mhs.safety.reset'])) = 2
        send: [{ method: mhs.safety.estop, params: {} }]
