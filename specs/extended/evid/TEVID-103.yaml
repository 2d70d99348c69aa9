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
  - if: $step.receipt.outcome = 'error'
    then:
      - use: exported
        as: bundle
        assert:
          an unknown outcome that is answered as an error is logged all the same:
            some: $bundle.receipts[command_id = $step.receipt.params.command_id and status = 'unknown']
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
  an unknown outcome is an error, of which the log has nothing:
    subject: conveyor
    fails: an unknown outcome that is answered as an error is logged all the same
    rules:
      - when: $response.result.status = 'unknown'
        response: { error: { code: -32603, message: lost, data: $response.result.error }, result: null }
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts.$set($, 'command_id', $ulid()))" }
  the lookup gives another command:
    subject: conveyor
    fails: its operation can be asked for
    rules:
      - { on: mhs.operations.get, response: { result.command_id: $ulid() } }
