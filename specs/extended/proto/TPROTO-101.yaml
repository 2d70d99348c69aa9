# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-101
name: a method that is unknown or not implemented is answered as not found, and the endpoint goes on
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-017]
required: false

steps:
  - call: mhs.mhs-conformance.absent
    fails_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
    as: unknown
    assert:
      the JSON-RPC code is that of a method not found: $unknown.code = -32601
  - call: mhs.devices.list
  - for_each:
      - { method: mhs.session.heartbeat, member: expires_at }
      - { method: mhs.operations.list, member: operations }
      - { method: mhs.snapshot, member: state_hash }
      - { method: mhs.evidence.verify, member: valid }
      - { method: mhs.conformance.report, member: level_achieved }
    each: asked
    label: "{{ $asked.method }}"
    steps:
      - call: $asked.method
        to: $primary
        may_fail_with: [MHS.*]
        as: answer
        assert:
          a recommended method that is missing is marked as unsupported:
            when: $step.answer.mhs_code = 'MHS.PROTOCOL.METHOD_NOT_FOUND'
            that: ($answer.data.details.supported ?? null) = false
          it is not answered with a stub:
            when: $step.answer.outcome != 'error'
            that: ($lookup($answer, $asked.member) ?? null) != null
          nor turned away as missing under another code:
            # A snapshot may be refused for the device's sake, which PROTO-034 judges.
            when: $step.answer.outcome = 'error' and $asked.method != 'mhs.snapshot'
            that: $not($covers(['MHS.INTERNAL.*', 'MHS.PROTOCOL.UNSUPPORTED_FEATURE'], $step.answer.mhs_code))

detail: the unknown method was refused, and the next request was served
mhs_code: MHS.PROTOCOL.METHOD_NOT_FOUND

catches:
  an unknown method gets an empty result:
    subject: conveyor
    fails: mhs.mhs-conformance.absent is refused with MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.mhs-conformance.absent
        reply: { jsonrpc: "2.0", id: $request.id, result: {} }
  an unknown method breaks the dispatcher:
    subject: conveyor
    fails: mhs.devices.list is answered without an error
    rules:
      - when: $history[-1].request.method = 'mhs.mhs-conformance.absent'
        reply: { jsonrpc: "2.0", id: $request.id, error: { code: -32603, message: broken } }
  a missing method is not marked as unsupported:
    subject: conveyor
    fails: a recommended method that is missing is marked as unsupported
    rules:
      - on: mhs.conformance.report
        request: { method: mhs.absent }
        response: { error.data.details: null }
  a missing method gets an empty result:
    subject: conveyor
    fails: it is not answered with a stub
    rules:
      - on: mhs.operations.list
        reply: { jsonrpc: "2.0", id: $request.id, result: {} }
  a missing method is an internal error:
    subject: conveyor
    fails: nor turned away as missing under another code
    rules:
      - on: mhs.conformance.report
        response:
          result: null
          error: { code: -32603, message: not implemented, data: { mhs_code: MHS.INTERNAL.ERROR, retryable: false } }
  an unknown method has the integer of a server error:
    subject: conveyor
    fails: the JSON-RPC code is that of a method not found
    rules:
      - { on: mhs.mhs-conformance.absent, response: { error.code: -32000 } }
  a missing method gets a result of nulls:
    subject: conveyor
    fails: it is not answered with a stub
    rules:
      - { on: mhs.conformance.report, reply: { jsonrpc: "2.0", id: $request.id, result: { level_achieved: null } } }
