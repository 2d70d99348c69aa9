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
  # Even a faulty envelope gets no answer.
  - for_each: ["2.0", "1.0"]
    each: version
    label: "with jsonrpc {{ $version }}"
    steps:
      - use: stop_latches
        with:
          message:
            jsonrpc: $version
            method: mhs.safety.estop
            params: { device_id: $target.device_id, reason: conformance test }
          expected: [$target]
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
