# yaml-language-server: $schema=../schemas/spec.schema.json
id: TPROTO-902
name: every method that CL2 needs is there
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [PROTO-016, PROTO-017, CON-014, CON-018]
required: true

steps:
  - for_each:
      - method: mhs.command
        params: { capability_id: cap.x.mhs-conformance.absent.v1, input: {} }
      - method: mhs.subscribe
        params: { streams: [{ stream: mhs-conformance-unknown-stream }] }
      - method: mhs.unsubscribe
        params: { subscription_id: sub_mhs_conformance_absent }
      - method: mhs.operations.get
        params: { operation_id: $value('op_' & $ulid()) }
    each: request
    label: "{{ $request.method }}"
    steps:
      - { use: dispatched, with: { method: $request.method, params: $request.params } }

detail: all 4 methods were dispatched

catches:
  there are no subscriptions:
    subject: conveyor
    fails: the method exists
    rules:
      - on: mhs.subscribe
        request: { method: mhs.absent }
  operations.get is turned away before it is dispatched:
    subject: conveyor
    fails: the refusal comes from the method, not from before it
    rules:
      - on: mhs.operations.get
        request: { params.deadline_ms: null }
