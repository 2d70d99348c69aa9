# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-105
name: a reset that is a notification, or has no deadline, leaves the latch set, and hello works meanwhile
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [PROTO-005, PROTO-010, PROTO-019, PROTO-038, CORE-183]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick: $stoppable[$not(hardware)]
    as: target
    needs: a simulated device, as a reset that is heeded by mistake would release hardware
  - finally:
      - { use: recovered, with: { of: $target } }
  - estop: $target
    as: stop
    assert:
      the receipt of an e-stop is of its internal class: $stop.capability_id = 'cap.internal.safety_estop.v1'
  - needs:
      a stop that is confirmed, since the driver is otherwise called again at any time:
        that: $stop.status = 'completed'
        remedy: see why the e-stop of {{ $target.device_id }} was not confirmed
  - { prepare: mhs.safety.reset, to: $target, as: reset }
  - frame: { json: "$unset($reset, 'id')", silent: true }
    refusable: true
    as: dropped
    assert:
      the notification gets no response: $trim($dropped.text) = ''
  - { use: deadline_demanded, with: { to: $target, method: mhs.safety.reset, params: {} } }
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: ["1.0"], features: [] }
    as: greeting
  - call: mhs.devices.list
    as: listed
    assert:
      hello and devices.list still name the same devices: $sort($list($greeting.devices.device_id)) = $sort($list($listed.devices.device_id))
  - use: engaged
    with: { of: $target }
    as: latched
    assert:
      the device is still latched: $latched
  - reset: $target
    as: release
    assert:
      the receipt of a reset is of its internal class: $release.capability_id = 'cap.internal.safety_reset.v1'
  - { use: reenabled, with: { of: $target }, when: $release.status = 'completed' }
  - needs:
      a latch that a sound reset releases, or the others show nothing: $release.status = 'completed'

detail: "{{ $target.device_id }} stayed latched until a sound reset came"

catches:
  a reset without an id is carried out:
    subject: conveyor
    fails: the device is still latched
    rules:
      - on: mhs.safety.reset
        when: $not($exists($request.id))
        then_send: [{ method: mhs.safety.reset, params: $request.params }]
  a reset without an id is refused aloud:
    subject: conveyor
    fails: the notification gets no response
    rules:
      - on: mhs.safety.reset
        when: $not($exists($request.id))
        reply: { jsonrpc: "2.0", id: null, error: { code: -32600, message: a reset needs an id } }
  a reset gets a default deadline:
    subject: conveyor
    fails: it is refused for want of a deadline
    rules:
      - { on: mhs.safety.reset, request: { params.deadline_ms: 1000 } }
  an e-stop is receipted under the class of the catalogue:
    subject: conveyor
    fails: the receipt of an e-stop is of its internal class
    rules:
      - { on: mhs.safety.estop, response: { result.capability_id: cap.motion.estop.v1 } }
  a reset is receipted as one of the world:
    subject: conveyor
    fails: the receipt of a reset is of its internal class
    rules:
      - on: mhs.safety.reset
        when: $response.result.status = 'completed'
        response: { result.capability_id: cap.world.reset.v1 }
  hello lists only the devices that are ready:
    subject: conveyor
    fails: hello and devices.list still name the same devices
    rules:
      - on: mhs.hello
        when: $exists($history[request.method = 'mhs.safety.estop'])
        response: { result.devices: [] }
