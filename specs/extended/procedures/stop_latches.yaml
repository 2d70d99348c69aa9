# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stop_latches
name: the message, an e-stop that may reach any device, latches these ones; all are then reset. Gives the reply
takes: [message, expected]

steps:
  - needs:
      no device whose e-stop is terminal:
        none: $devices[$exists(safety.estop.terminal)]
  - for_each: $bindings[position = 0]
    each: reached
    steps:
      - finally:
          - { use: recovered, with: { of: $reached } }
  - { frame: { json: $message }, when: $exists($message.id), as: reply }
  - { frame: { json: $message, silent: true }, when: $not($exists($message.id)), as: silence }
  - for_each: $expected
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - poll: { call: mhs.safety.status, to: $target }
        until: $status.estop.engaged
        within_ms: $value(1000 + ($target.device.safety.estop.latency_ms ?? 1000))
        as: status
        assert:
          the device is latched: $status.estop.engaged
  - for_each: $bindings[position = 0]
    each: stopped
    steps:
      - { use: recovered, with: { of: $stopped } }

gives: $reply ?? $silence
