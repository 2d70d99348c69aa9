# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVID-103
name: a receipt whose outcome is unknown enters the chain, and can still be asked for
about: runtime
level: CL4
group: OP
sends: actuation
spec_ref: [EVID-012]
required: false
# Nothing else should have to run after an outcome that nobody knows.
last: true

steps:
  - use: usable_probe
  - { use: undone_afterwards, with: { of: $probe } }
  - inject: { fault: drop_response, to: $probe }
    steps:
      - { command: { to: $probe, input: $probe.input }, may_fail_with: [MHS.OUTCOME.UNKNOWN], as: receipt }
  - needs:
      a receipt with the status unknown: $step.receipt.outcome = 'unknown'
  - { use: in_chain, with: { receipt: $receipt }, as: link }
  - when: $exists($receipt.operation_id)
    call: mhs.operations.get
    to: $probe
    params: { operation_id: $receipt.operation_id }
    as: latest
    assert:
      its operation can be asked for: $latest.command_id = $receipt.command_id

detail: "the unknown outcome is number {{ $link.seq }} of the chain"

catches:
  unknown outcomes are not logged:
    subject: conveyor
    fails: the log holds the receipt once, with its status
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.receipt_id: $ulid() }
  the operation is forgotten:
    subject: conveyor
    fails: mhs.operations.get is answered without an error
    rules:
      - on: mhs.operations.get
        request: { params.operation_id: $value('op_' & $ulid()) }
