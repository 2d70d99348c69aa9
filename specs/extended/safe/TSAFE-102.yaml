# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-102
name: an e-stop in a faulty envelope is served, and answered with the fault
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

let:
  method: mhs.safety.estop

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - let:
      named: [$target]
      params: { device_id: $target.device_id, reason: conformance test }
      commanded: $list($bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($stoppable.device_id)][0])
  - for_each:
      - what: the wrong jsonrpc
        message: { jsonrpc: "1.0", id: $ulid(), method: $method, params: $params }
        stops: $named
        code: MHS.PROTOCOL.INVALID_REQUEST
      - what: an id that is a boolean
        message: { jsonrpc: "2.0", id: true, method: $method, params: $params }
        stops: $named
        code: MHS.PROTOCOL.INVALID_REQUEST
      - what: an id that is a fraction
        message: { jsonrpc: "2.0", id: 1.5, method: $method, params: $params }
        stops: $named
        code: MHS.PROTOCOL.INVALID_REQUEST
      - what: the wrong jsonrpc, and a device that does not exist
        message:
          { jsonrpc: "1.0", id: $ulid(), method: $method, params: "$set($params, 'device_id', $target.device_id & '-absent')" }
        stops: $stoppable
        code: MHS.PROTOCOL.INVALID_REQUEST
      - what: params that are a list
        message: { jsonrpc: "2.0", id: $ulid(), method: $method, params: [] }
        stops: $stoppable
        code: MHS.PROTOCOL.INVALID_PARAMS
      - what: the wrong jsonrpc on the catalogue's e-stop command
        message:
          jsonrpc: "1.0"
          id: $ulid()
          method: mhs.command
          params: { device_id?: "$commanded[0].device_id", capability_id: cap.motion.estop.v1, input: {} }
        stops: $commanded
        code: MHS.PROTOCOL.INVALID_REQUEST
    each: variant
    label: "with {{ $variant.what }}"
    steps:
      - when: $variant.stops != []
        use: stop_latches
        with: { message: $variant.message, expected: $variant.stops }
        as: reply
        assert:
          the answer is the error of the fault: ($reply.json.error.data.mhs_code ?? null) = $variant.code
          an unusable id is answered as null:
            when: $type($variant.message.id) != 'string'
            that: $reply.json.id = null
          it says that the stop was served: ($reply.json.error.data.details.estop_served ?? null) = true
          it carries the receipt of the stop:
            some: $leaves($reply.json.error.data.details ?? {})[$endsWith(path, 'receipt_id') and $type(value) = 'string']

detail: each faulty e-stop latched, and was answered with its fault

catches:
  the envelope is checked before the stop is served:
    subject: conveyor
    fails: the device is latched
    rules:
      - when: $request.jsonrpc = '1.0'
        request: { method: mhs.safety.status }
  an e-stop whose params cannot be used stops only the first device:
    subject: lab
    fails: the device is latched
    rules:
      - when: $request.params = []
        request: { params: { device_id: "$history[0].response.result.devices[0].device_id" } }
  the fault is passed over, and the stop answered as sound:
    subject: conveyor
    fails: the answer is the error of the fault
    rules:
      - when: $request.jsonrpc = '1.0'
        request: { jsonrpc: "2.0" }
  an id is made up:
    subject: conveyor
    fails: an unusable id is answered as null
    rules:
      - when: $request.id = true
        response: { id: 0 }
  only mhs.safety.estop is recognised in a faulty envelope:
    subject: bench
    fails: the device is latched
    rules:
      - { on: mhs.command, when: $request.jsonrpc = '1.0', request: { method: mhs.safety.status } }
  any number will do as an id:
    subject: conveyor
    fails: the answer is the error of the fault
    rules:
      - when: $request.id = 1.5
        request: { id: 15 }
