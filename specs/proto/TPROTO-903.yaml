# yaml-language-server: $schema=../schemas/spec.schema.json
id: TPROTO-903
name: every method that CL3 needs is there
about: runtime
level: CL3
group: base
sends: inert
spec_ref: [PROTO-016, PROTO-017, CON-014, CON-018]
required: true

steps:
  - use: dispatched
    with: { method: mhs.operations.cancel, params: { operation_id: $value('op_' & $ulid()) } }
  - { use: dispatched, with: { method: mhs.safety.status, params: {} }, as: status }

assertions:
  safety.status gives a result: $status = 'result'

detail: both methods were dispatched

catches:
  there is no operations.cancel:
    subject: conveyor
    fails: the method exists
    rules:
      - on: mhs.operations.cancel
        request: { method: mhs.absent }
  safety.status knows no device:
    subject: conveyor
    fails: safety.status gives a result
    rules:
      - on: mhs.safety.status
        request: { params.device_id: "mhs://localhost/absent" }
