# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-030
name: a command's operation can be looked up
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-030]
required: false

steps:
  - use: usable_probe
  - { use: carried_out, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
  - needs:
      a receipt with an operation_id: ($receipt.operation_id ?? null) != null
  - poll: { call: mhs.operations.get, to: $probe, params: { operation_id: $receipt.operation_id } }
    until: $operation.status = $receipt.status
    as: operation

assertions:
  it has the status of the receipt: $operation.status = $receipt.status
  it belongs to that command: ($operation.command_id ?? $receipt.command_id) = $receipt.command_id

detail: operations.get returned the receipt

catches:
  finished operations are forgotten:
    subject: conveyor
    fails: mhs.operations.get is answered without an error
    rules:
      - on: mhs.operations.get
        request: { params.operation_id: $value('op_' & $ulid()) }
  it returns another command's receipt:
    subject: conveyor
    fails: it belongs to that command
    rules:
      - on: mhs.operations.get
        response: { result.command_id: $ulid() }
  the operation has another outcome than its receipt:
    subject: conveyor
    fails: it has the status of the receipt
    rules:
      - on: mhs.operations.get
        response: { result.status: failed }
