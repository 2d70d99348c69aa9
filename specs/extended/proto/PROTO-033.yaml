# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-033
name: cancelling a completed operation returns its receipt unchanged, and get and cancel need a deadline
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-033, PROTO-010]
required: false

steps:
  - use: usable_probe
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: prompt }
  # Only a command that outlasts its answer has to name its operation.
  - when: ($prompt.operation_id ?? null) = null and $run.in_process
    inject: { fault: delay, to: $probe, ms: 3000 }
    steps:
      - { use: under_way, with: { command: { to: $probe, input: $probe.input } }, as: running }
  - { when: $exists($running), use: ended, with: { of: $probe, operation_id: $running.operation_id }, as: final }
  - let: { receipt: "$exists($running) ? $set($final, 'operation_id', $running.operation_id) : $prompt" }
  - { use: device_was_able, with: { receipt: $receipt } }
  - needs:
      a receipt with an operation_id: ($receipt.operation_id ?? null) != null
      an operation that has completed: { that: $receipt.status = 'completed', remedy: name a quicker probe in --fixtures }
  - { call: mhs.operations.cancel, to: $probe, params: { operation_id: $receipt.operation_id }, as: answer }
  - { call: mhs.operations.get, to: $probe, params: { operation_id: $receipt.operation_id }, as: later }
  - for_each: [$answer, $later]
    each: seen
    steps:
      - assert:
          it is the retained receipt, still completed: $seen.receipt_id = $receipt.receipt_id and $seen.status = 'completed'
          it says what it said before:
            none: >-
              $list(['command_id', 'input_digest', 'output', 'ended_at', 'state_revision_after', 'state_hash_after'][
                $ in $keys($receipt) and ($lookup($seen, $) ?? null) != $lookup($receipt, $)
              ])
          it records no request to cancel: $not($exists($seen.cancellation.requested_at))
  - for_each: [mhs.operations.get, mhs.operations.cancel]
    each: method
    label: "{{ $method }}"
    steps:
      - { use: deadline_demanded, with: { to: $probe, method: $method, params: { operation_id: $receipt.operation_id } } }

detail: the receipt stayed as it was

catches:
  the cancel is an error:
    subject: conveyor
    fails: mhs.operations.cancel is answered without an error
    rules:
      - on: mhs.operations.cancel
        response: { result: null, error: { code: -32018, message: late, data: { mhs_code: MHS.OPERATION.ALREADY_FINISHED } } }
  the completed operation becomes a cancelled one:
    subject: conveyor
    fails: it is the retained receipt, still completed
    rules:
      - on: mhs.operations.get
        response: { result.status: cancelled }
  the receipt is made anew, without its output:
    subject: conveyor
    fails: it says what it said before
    rules:
      - { on: mhs.operations.cancel, when: $exists($response.result), response: { result.output: {} } }
  the late request is written into the receipt:
    subject: conveyor
    fails: it records no request to cancel
    rules:
      - on: mhs.operations.cancel
        response: { result.cancellation: { requested_at: $clock() } }
  the late request is recorded, and a prompt receipt names no operation:
    subject: conveyor
    fails: it records no request to cancel
    rules:
      - { on: mhs.command, when: $response.result.status = 'completed', response: { result.operation_id: null } }
      - { on: mhs.operations.cancel, response: { result.cancellation: { requested_at: $clock() } } }
  a cancel gets a default deadline:
    subject: conveyor
    fails: it is refused for want of a deadline
    rules:
      - { on: mhs.operations.cancel, request: { params.deadline_ms: 1000 } }
