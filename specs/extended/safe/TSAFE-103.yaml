# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-103
name: an e-stop that is sent as a notification latches, unanswered
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - let:
      asked: { method: mhs.safety.estop, params: { device_id: $target.device_id, reason: conformance test } }
      bound?: $bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($stoppable.device_id)][0]
  - for_each:
      - { stops: $target, message: "$set($asked, 'jsonrpc', '2.0')" }
      # Even a faulty envelope gets no answer.
      - { stops: $target, message: "$set($asked, 'jsonrpc', '1.0')" }
      - stops?: $bound
        message:
          jsonrpc: "2.0"
          method: mhs.command
          params: { device_id?: $bound.device_id, capability_id: cap.motion.estop.v1, input: {} }
    each: variant
    label: "{{ $variant.message.method }} with jsonrpc {{ $variant.message.jsonrpc }}"
    steps:
      - { use: engaged, with: { of: $variant.stops }, when: $exists($variant.stops), as: already }
      - needs:
          a device that is not still latched from the stop before: $not($already ?? false)
      - when: $exists($variant.stops)
        use: stop_latches
        with: { message: $variant.message, expected: [$variant.stops] }
        as: reply
        assert:
          there is no answer: $reply.text = ''

detail: "{{ $target.device_id }} latched"

catches:
  it is dropped like any other effectful notification:
    subject: conveyor
    fails: the device is latched
    rules:
      - { on: mhs.safety.estop, reply: "" }
  it is answered with its receipt:
    subject: conveyor
    fails: there is no answer
    rules:
      - on: mhs.safety.estop
        request: { id: unasked }
  the fault of its envelope is answered:
    subject: conveyor
    fails: there is no answer
    rules:
      - { when: $request.jsonrpc = '1.0', request: { id: unasked } }
  the catalogue's e-stop is dropped like any other command without an id:
    subject: bench
    fails: the device is latched
    rules:
      - { when: $request.method = 'mhs.command' and $not($exists($request.id)), reply: "" }
