# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-027
name: input that breaks the schema gets a rejected receipt
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [PROTO-027]
required:
  there is a probe: $exists($probe)

steps:
  - use: usable_probe
  - needs:
      an input that the probe's schema refuses:
        that: $exists($probe.spoiled)
        remedy: give the fields of {{ $probe.capability_id }} a type in its input_schema
  - use: refused
    with:
      command: { to: $probe, input: $probe.spoiled }
      codes: [MHS.CAPABILITY.INPUT_INVALID, MHS.PROTOCOL.INVALID_PARAMS]
    as: receipt

detail: "{{ $probe.spoiled }} was refused, and nothing changed"
mhs_code: $receipt.error.mhs_code

catches:
  bad input is replaced by a default:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - on: mhs.command
        request: { params.input: { ticks: 1 } }
  the refusal comes as a JSON-RPC error:
    subject: conveyor
    fails: mhs.command is answered without an error
    rules:
      - when: $response.result.status = 'rejected'
        response: { error: { code: -32602, message: invalid, data: $response.result.error }, result: null }
