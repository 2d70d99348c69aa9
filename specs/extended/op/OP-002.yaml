# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-002
name: a rejected command changes neither state nor revision, and its receipt is retained
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [OP-002, EVID-012]
required: false

steps:
  - { use: bad_commands, as: cases }
  - { use: device_state, with: { of: $probe }, as: earlier }
  - { use: device_state, with: { of: $probe }, as: before }
  # A sensor may change at any moment; the revision and the log are judged all the same.
  - let: { at_rest: $probe.stands_still and $not($before.moves) and $before.resource_hashes = $earlier.resource_hashes }
  - for_each: $cases
    each: case
    label: "{{ $case.what }}"
    steps:
      - { command: $case.command, refusable: true, as: receipt }
      - use: device_state
        with: { of: $probe }
        as: after
        assert:
          the command is rejected: $receipt.status = 'rejected'
          the state stays:
            when: $at_rest
            that: $after.resource_hashes = $before.resource_hashes
          nothing reaches the driver that could change it:
            when: $exists($step.receipt.bridge_calls)
            none: $step.receipt.bridge_calls[effectful]
          the revision stays: $after.revision = $before.revision
          the receipt reports no advance: ($receipt.state_revision_after ?? null) in [null, $before.revision]
    gives: $receipt.receipt_id
    as: rejections
  - { use: exported, as: bundle }

assertions:
  each receipt is retained in the evidence:
    none: $missing($rejections, $list($bundle.receipts.receipt_id))

detail: "{{ $count($rejections) }} rejections changed nothing, and were retained"

catches:
  a command is rejected after it has run:
    subject: conveyor
    fails: the state stays
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        then_send: [{ method: mhs.command, params: "$unset($request.params, 'expected_revision')" }]
  a violated limit stops the belt, which advances the revision:
    subject: conveyor
    fails: the revision stays
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
        then_send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.motion.stop.v1
              input: {}
              command_id: $ulid()
              deadline_ms: 5000
  only the first rejection is kept:
    subject: conveyor
    fails: each receipt is retained in the evidence
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[0])" }
  the driver is called, and the command rejected afterwards:
    subject: conveyor
    fails: nothing reaches the driver that could change it
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        then_send: [{ method: mhs.command, params: "$unset($request.params, 'expected_revision')" }]
  a bad command is called a failure:
    subject: conveyor
    fails: the command is rejected
    rules:
      - { on: mhs.command, response: { result.status: failed } }
  the receipt is written as if the command had run:
    subject: conveyor
    fails: the receipt reports no advance
    rules:
      - { on: mhs.command, response: { result.state_revision_after: $response.result.state_revision_before + 1 } }
  a device whose state never rests keeps only the first rejection:
    subject: conveyor
    fails: each receipt is retained in the evidence
    rules:
      - { on: mhs.resource.read, response: { result.state_hash: $digest($request.id) } }
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[0])" }
