# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-014
name: a command for an unknown class gets a rejected receipt
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [PROTO-014]
required: true

steps:
  - command: { to: $primary, capability_id: cap.mhs-conformance.does_not_exist.v1 }
    omit: [resource]
    as: receipt

assertions:
  the receipt is a refusal: $receipt.status = 'rejected'
  it says that the class is unknown: $step.receipt.mhs_code = 'MHS.CAPABILITY.UNKNOWN'

detail: the unknown class was refused
mhs_code: MHS.CAPABILITY.UNKNOWN

catches:
  an unknown class falls back to a known one:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - on: mhs.command
        request: { params.capability_id: cap.world.state.v1 }
  the refusal comes as a JSON-RPC error:
    subject: conveyor
    fails: mhs.command is answered without an error
    rules:
      - on: mhs.command
        response: { error: { code: -32602, message: unknown, data: $response.result.error }, result: null }
