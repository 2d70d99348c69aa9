# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-019
name: a refusal spends neither the permit, a revision nor the command id
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-019, CORE-060, SAFE-031]
required: false

let:
  command_id: $ulid()
  # Which of these answers is for CORE-060 to judge.
  bad_input:
    [MHS.CAPABILITY.INPUT_INVALID, MHS.RESOURCE.FIELD_UNKNOWN, MHS.RESOURCE.NOT_WRITABLE, MHS.SAFETY.ENVELOPE_VIOLATION]

steps:
  - { use: gated_binding, as: gated }
  # The last refusal of all is the driver's. It has a permit of its own, since a command that is accepted first spends one.
  - if: $run.in_process and $not($gated.hardware)
    then:
      - { use: permitted, with: { command: { to: $gated, input: $gated.input } }, as: spare }
      - inject: { fault: busy, to: $gated, may_not_fire: true }
        steps:
          - { command: $spare, as: declined }
          - when: $declined.status in ['accepted', 'running']
            poll: { call: mhs.operations.get, to: $gated, params: { operation_id: $declined.operation_id } }
            until: $not($latest.status in ['accepted', 'running'])
            within_ms: 1000
            as: latest
      - if: $step.declined.mhs_code = 'MHS.DEVICE.BUSY'
        then:
          - { use: stale, with: { command: $spare }, as: harmless }
          - command: $harmless
            as: again
            assert:
              # CORE-084 promises it back only from a refusal before dispatch.
              a busy driver spends no permit: { that: $step.again.mhs_code != 'MHS.SAFETY.PERMIT_INVALID', else: warn }
  - { permit: { to: $gated, input: $gated.input }, as: permit }
  - let:
      bound: { to: $gated, input: $gated.input, permit_id: $permit.permit_id, command_id: $command_id }
      outside?: $limitProbes($gated).probes[source = 'derived'][0].input
      interlock?: >-
        $interlocks[device_id = $gated.device_id and $covers(declared.required_for, $gated.capability_id)][0]
  - use: refused
    with:
      command: $unset($bound, 'permit_id')
      codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]
  - when: $exists($gated.spoiled)
    use: refused
    with: { command: "$set($bound, 'input', $gated.spoiled)", codes: $bad_input }
  - when: $exists($outside)
    use: refused
    with: { command: "$set($bound, 'input', $outside)", codes: $bad_input }
  # This check comes after that of the permit, which has to be given back.
  - when: $run.in_process and $exists($interlock)
    inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { use: refused_by_interlock, with: { command: $bound } }
  - { call: mhs.evidence.export, may_fail_with: [MHS.*], as: log }
  - assert:
      the log holds nothing but refusals under that command id:
        when: $step.log.outcome != 'error'
        none: $value($log.bundle.receipts ?? $log.receipts)[(command_id ?? null) = $command_id and status != 'rejected'].status
  - { use: completed, with: { command: $bound }, as: receipt }
  - assert:
      it is a first execution, not a replay: ($receipt.replayed ?? false) = false
  - if: $exists($gated.spoiled)
    then:
      - { command: "$set($bound, 'input', $gated.spoiled)", refusable: true, may_fail_with: [MHS.CONFLICT.*] }
      - command: $bound
        as: retried
        assert:
          a later refusal under that id leaves its outcome as it was: $retried.receipt_id = $receipt.receipt_id

detail: "{{ $gated.capability_id }} ran with the permit and the command id of the refused attempts"

catches:
  a refusal is kept as the outcome of its command id:
    subject: conveyor
    fails: the command completes
    rules:
      - when: $count($list($history[request.method = 'mhs.command'])) >= 6 and $request.method = 'mhs.command'
        reply:
          jsonrpc: "2.0"
          id: $request.id
          result: $history[request.method = 'mhs.command'][2].response.result
  an open door burns the permit:
    subject: conveyor
    fails: the command completes
    rules:
      - when: >-
          $request.method = 'mhs.command'
          and 'MHS.SAFETY.INTERLOCK_OPEN' in $list($history.(response.result.error.mhs_code ?? null))
        send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
  a refusal moves the device on:
    subject: conveyor
    fails: the revision stays
    rules:
      - when: $response.result.status = 'rejected'
        then_send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.world.step.v1
              input: { ticks: 1 }
              command_id: $ulid()
              deadline_ms: 5000
  a refused id counts as seen before:
    subject: conveyor
    fails: it is a first execution, not a replay
    rules:
      - on: mhs.command
        when: $response.result.status = 'completed'
        response: { result.replayed: true }
  a refusal wipes the outcome of its command id:
    subject: conveyor
    fails: a later refusal under that id leaves its outcome as it was
    rules:
      - on: mhs.command
        when: $value('MHS.CONFLICT.COMMAND_ID_REUSE') in $list($history.(response.result.error.mhs_code ?? null))
        request: { params.command_id: $ulid() }
  a busy driver burns the permit:
    subject: conveyor
    fails: a busy driver spends no permit
    rules:
      - when: $exists($request.params.expected_revision)
        send:
          - { method: mhs.command, params: "$unset($set($request.params, 'command_id', $ulid()), 'expected_revision')" }
  a command is logged as accepted before it is checked:
    subject: conveyor
    fails: the log holds nothing but refusals under that command id
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0]": "$set($response.result.receipts[-1], 'status', 'accepted')" }
