# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-077
name: a stop that raises or is reported unsafe fails for that reason, stays latched, and is retried until it works
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-077, CORE-074]
required: false

steps:
  - { use: native_stop, as: target }
  - let:
      actions: $list($bindings[device_id = $target.device_id and safe_state and capability_id != 'cap.motion.estop.v1'])
      # Only if the first action fails does it show whether the others are still called.
      first?: $list($target.device.safety.safe_state.achieved_by ?? [])[$ in $list($actions.capability_id)][0]
  # No reset between them: a stop that fails must also withdraw the confirmation of the one before.
  - for_each: "$append(['native_failed', 'bridge_reports_unsafe'], $actions = [] ? [] : ['action_failed'])"
    each: reason
    label: "{{ $reason }}"
    steps:
      - let: { since: $count($run.bridge_calls) }
      - { use: failing_stop, with: { of: "$actions[capability_id = $first][0] ?? $target", reason: $reason }, as: failure }
      - assert:
          the stop has failed, for that reason: >-
            $failure.receipt.status = 'failed' and $failure.receipt.error.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
            and ($failure.receipt.error.details.reason ?? null) = $reason
            and ($failure.receipt.output.safe_state_achieved ?? false) = false
          the device is latched, and not confirmed: $failure.estop.engaged and ($failure.estop.confirmed ?? null) = false
          every safe-state action is called all the same:
            none: $missing($list($actions.capability_id), $list($failure.calls[method = 'call'].capability_id))
      - poll: { call: mhs.safety.status, to: $target }
        until: ($status.estop.confirmed ?? false) or $not($status.estop.engaged)
        within_ms: 10000
        as: status
        assert:
          a retry confirms the stop, and keeps the latch: $status.estop.engaged and ($status.estop.confirmed ?? false)
          the retry has called the native stop again: >-
            $count($run.bridge_calls#$i[
              $i >= $since and device_id = $target.device_id and (method = 'estop' or (capability_id ?? null) = 'cap.motion.estop.v1')
            ]) > 1
    gives: $failure.receipt
    as: failed
  - { use: exported, as: bundle }
  - let:
      # The standard does not say in what shape `confirms` names a stop.
      confirmed: $json($list($bundle.receipts[capability_id = 'cap.internal.safety_estop.v1' and status = 'completed'].(output.confirms ?? null)))

assertions:
  the evidence says which stop each retry confirms:
    none: $failed[$not($contains($confirmed, receipt_id) or $contains($confirmed, command_id))].receipt_id

detail: each failed stop was reported, and confirmed by a retry

catches:
  the driver's report is not asked for:
    subject: conveyor
    fails: the stop has failed, for that reason
    rules:
      - when: $response.result.error.details.reason = 'bridge_reports_unsafe'
        response: { result.status: completed, result.error: null }
  the status shows every stop as confirmed:
    subject: conveyor
    fails: the device is latched, and not confirmed
    rules:
      - { when: $response.result.estop.engaged, response: { result.estop.confirmed: true } }
  a confirmation lasts until the reset:
    subject: conveyor
    fails: the device is latched, and not confirmed
    rules:
      - on: mhs.safety.status
        when: $count($history[request.method = 'mhs.safety.estop']) > 2 and $history[-2].request.method != 'mhs.safety.reset'
        response: { result.estop.confirmed: true }
  the stop is confirmed without another try:
    subject: conveyor
    fails: the retry has called the native stop again
    rules:
      - when: $history[-1].request.method = 'mhs.safety.status' and $response.result.estop.engaged
        response: { result.estop.confirmed: true }
  the safe-state actions are left out:
    subject: conveyor
    really: { safety.safe_state.achieved_by: [] }
    fails: every safe-state action is called all the same
  a retry that works releases the latch:
    subject: conveyor
    really: { safety.estop.latching: false }
    fails: a retry confirms the stop, and keeps the latch
  the retry leaves no receipt:
    subject: conveyor
    fails: the evidence says which stop each retry confirms
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[$not($exists(output.confirms))])" }
