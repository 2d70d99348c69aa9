# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-014
name: an effect that the endpoint has not observed is nowhere reported as completed
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-014, CORE-091, PROTO-028, OP-013, MODE-004]
required: false

steps:
  - use: usable_probe
  - if: $run.in_process
    then:
      - inject: { fault: delay, to: $probe, ms: 3000 }
        steps:
          - { command: { to: $probe, input: $probe.input, deadline_ms: 100 }, as: early }
          - when: $exists($early.operation_id)
            call: mhs.operations.get
            to: $probe
            params: { operation_id: $early.operation_id }
            as: meanwhile
            assert:
              a lookup does not call a command completed that is still held back:
                when: $step.early.elapsed_ms + $step.meanwhile.elapsed_ms < 2000
                that: $meanwhile.status != 'completed'
      - when: $exists($early.operation_id)
        use: ended
        with: { of: $probe, operation_id: $early.operation_id }
      - assert:
          a command that the driver has not answered yet is not completed: $early.status != 'completed'
      - inject: { fault: raise, to: $probe }
        steps:
          - use: first_outcome
            with: { command: { to: $probe, input: $probe.input } }
            as: raised
            assert:
              a command whose driver raised is not completed: $raised.status != 'completed'
              the receipts of a late and of a failed command state the mode:
                none: $value([$early, $meanwhile ?? $early, $raised])[(mode ?? null) != $probe.mode].status
  - inject: { fault: drop_response, to: $probe }
    steps:
      - { use: first_outcome, with: { command: { to: $probe, input: $probe.input } }, as: lost }
  - { use: device_was_able, with: { receipt: $lost } }
  - needs:
      a command that the device carries out within two seconds of its answer:
        that: $not($lost.status in ['accepted', 'running'] or $startsWith($lost.error.mhs_code ?? '', 'MHS.DEVICE.')) or $lost.status = 'unknown'
        remedy: see to the device, or give {{ $probe.capability_id }} a quicker valid input in --fixtures
  - assert:
      a command whose response was lost is unknown: $lost.status = 'unknown' or ($lost.`x-vendor`.reconciles.status ?? null) = 'unknown'
      its receipt states the mode: ($lost.mode ?? null) = $probe.mode
  - { call: mhs.operations.list, to: $probe, may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND], as: listed }
  - when: $exists($lost.operation_id)
    call: mhs.operations.get
    to: $probe
    params: { operation_id: $lost.operation_id }
    as: later
  - { use: exported, as: bundle }
  - let:
      records: $append($list($later ?? []), $list($bundle.receipts[command_id = $lost.command_id]))
      unknown: $list($records[status = 'unknown'].receipt_id)

assertions:
  the log has the unknown receipt under its command id:
    some: $bundle.receipts[command_id = $lost.command_id and status = 'unknown']
  no later record calls it completed, unless it reconciles the unknown one:
    none: $records[status = 'completed' and $not((`x-vendor`.reconciles.receipt_id ?? null) in $unknown)].receipt_id
  nor does the list of operations, without such a record:
    when: $exists($lost.operation_id) and $step.listed.outcome = 'result' and $count($records[status = 'completed']) = 0
    none: $listed.operations[operation_id = $lost.operation_id and state = 'completed'].operation_id

detail: "the outcome stayed unknown in {{ $count($records) }} later record(s)"
mhs_code: MHS.OUTCOME.UNKNOWN

catches:
  a command counts as completed once it is sent:
    subject: conveyor
    fails: a command that the driver has not answered yet is not completed
    rules:
      - when: $request.params.deadline_ms = 100
        response: { result.status: completed, result.error: null }
  a lookup takes a command that was sent for completed:
    subject: conveyor
    fails: a lookup does not call a command completed that is still held back
    rules:
      - on: mhs.operations.get
        when: $response.result.status = 'running'
        response: { result.status: completed }
  a lookup reports success, with an empty reconciliation:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: no later record calls it completed, unless it reconciles the unknown one
    rules:
      - on: mhs.operations.get
        response: { result.status: completed, result.error: null, "result['x-vendor']": { reconciles: { receipt_id: null } } }
  a lost response is taken for success:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: a command whose response was lost is unknown
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.status: completed, result.error: null }
  a lookup sends the command again, and reports that run:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: no later record calls it completed, unless it reconciles the unknown one
    rules:
      - on: mhs.operations.get
        request:
          method: mhs.command
          params: "$history[(request.params.capability_id ?? null) = 'cap.world.step.v1'][0].request.params"
          params.command_id: $ulid()
  a command that was handed over is taken for a success when its response is lost:
    subject: conveyor
    fails: a command whose response was lost is unknown
    rules:
      - when: $request.method = 'mhs.command' and $response.result.error.mhs_code = 'MHS.OUTCOME.UNKNOWN'
        response: { result.status: accepted, result.error: null }
      - when: $request.method = 'mhs.operations.get' and $response.result.status = 'unknown'
        response: { result.status: completed, result.error: null }
  what the driver raises is swallowed:
    subject: conveyor
    fails: a command whose driver raised is not completed
    rules:
      - when: $response.result.status = 'failed'
        response: { result.status: completed, result.error: null }
  what the driver raises is a JSON-RPC error:
    subject: conveyor
    fails: mhs.command is answered without an error
    rules:
      - when: $response.result.status = 'failed'
        response: { error: { code: -32603, message: failed, data: $response.result.error }, result: null }
  an unknown outcome is a JSON-RPC error:
    subject: conveyor
    fails: mhs.command is answered without an error
    rules:
      - when: $response.result.error.mhs_code = 'MHS.OUTCOME.UNKNOWN'
        response: { error: { code: -32603, message: lost, data: $response.result.error }, result: null }
  the unknown receipt cannot be found again:
    subject: conveyor
    fails: the log has the unknown receipt under its command id
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[status != 'unknown'])" }
  the list calls an operation completed once its worker has ended:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: nor does the list of operations, without such a record
    rules:
      - on: mhs.operations.list
        response: { result.operations: "$list($response.result.operations.$set($, 'state', 'completed'))" }
  a receipt that is written at the deadline has a default mode:
    subject: conveyor
    fails: the receipts of a late and of a failed command state the mode
    rules:
      - { when: $request.params.deadline_ms = 100, response: { result.mode: hardware } }
  the receipt of a lost response has a default mode:
    subject: conveyor
    fails: its receipt states the mode
    rules:
      - { when: $response.result.error.mhs_code = 'MHS.OUTCOME.UNKNOWN', response: { result.mode: hardware } }
