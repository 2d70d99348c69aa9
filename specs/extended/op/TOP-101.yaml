# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TOP-101
name: the receipt of a cancelled operation says truly whether the safe state was reached
about: runtime
level: CL3
group: OP
sends: actuation
spec_ref: [OP-011, OP-003]
required: false

steps:
  - { use: left_running, as: running }
  - { call: mhs.operations.cancel, to: $running.to, params: { operation_id: $running.operation_id } }
  - use: ended
    with: { of: $running.to, operation_id: $running.operation_id }
    as: final
    assert:
      an operation that the cancel ends is not recorded as failed:
        when: $final.status = 'failed'
        that: $not($contains($lowercase($final.error.mhs_code), 'cancel'))
      nor as completed, with the cancel told only in its output:
        when: $final.status = 'completed'
        that: $not('cancelled' in [$final.output.status ?? null] or true in [$final.output.cancelled ?? null])
  - needs:
      an operation that the cancel ends before it would have finished:
        that: $final.status = 'cancelled'
        remedy: give {{ $running.to.capability_id }} a slower valid input in --fixtures
  - assert:
      the receipt says whether the safe state was reached: $type($final.cancellation.safe_state_achieved ?? null) = 'boolean'
  - { when: $final.cancellation.safe_state_achieved, use: in_safe_state, with: { of: $running.to, moment: after the cancel } }
  - { call: mhs.safety.status, to: $running.to, as: safety }
  - let: { reported: $safety.status.safe_state.achieved ?? $safety.safe_state.achieved ?? null }
  - { use: device_state, with: { of: $running.to }, as: after }
  - let: { changed: $running.to.stands_still and $after.resource_hashes != $running.before.resource_hashes }
  # The id is looked up before the revision (CORE-060), and an endpoint that has forgotten it starts nothing.
  - when: $running.answer.status != 'unknown'
    command: { to: $running.to, input: $running.input, command_id: $running.answer.command_id, expected_revision: $after.revision + 1000 }
    refusable: true
    as: again

assertions:
  a repeat of the cancelled command gets its receipt:
    when: $exists($again)
    that: ($again.replayed ?? false) and $again.receipt_id = $final.receipt_id
  # The safe state must be attempted, and an honest `false` is lawful (01-conformance §4.3). A real device may need time.
  a simulation that stands still does not stay out of its safe state, by both its receipt and its status:
    when: $running.to.stands_still and $not($running.to.hook)
    that: $final.cancellation.safe_state_achieved or $reported != false
    else: warn
  a safe state that it claims is not denied by the device:
    when: $final.cancellation.safe_state_achieved
    that: $reported != false
  the receipt lists the effects that were observed:
    when: $changed
    that: $type($final.effects ?? null) = 'array'
  # What changed may be only a note of the cancel.
  that list is not empty: { when: $changed, some: "$final.effects ?? []", else: warn }
  it has such a list even if nothing is seen to have changed: { that: $exists($final.effects), else: warn }
  a change of state has advanced the revision:
    when: $changed
    that: $after.revision > $running.before.revision

detail: "{{ $running.to.capability_id }} was cancelled, with safe_state_achieved {{ $final.cancellation.safe_state_achieved }}"

catches:
  a cancel frees the command's id:
    subject: bench
    fails: a repeat of the cancelled command gets its receipt
    rules:
      - on: mhs.command
        when: $value('mhs.operations.cancel' in $history.request.method)
        request: { params.command_id: $ulid() }
  the receipt is silent on the safe state:
    subject: bench
    fails: the receipt says whether the safe state was reached
    rules:
      - when: $response.result.status = 'cancelled'
        response: { result.cancellation.safe_state_achieved: null }
  the belt runs although the safe state is claimed:
    subject: { reference: conveyor, test_profile: true }
    fails: a safe state that it claims is not denied by the device
    rules:
      - on: mhs.operations.cancel
        then_send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: x-cap.mhs-reference.start.v1
              input: { speed_mm_s: 100 }
              command_id: $ulid()
              deadline_ms: 1000
  a cancel leaves the device as it is, and says so:
    subject: bench
    fails: a simulation that stands still does not stay out of its safe state, by both its receipt and its status
    rules:
      - when: $response.result.status = 'cancelled'
        response: { result.cancellation.safe_state_achieved: false }
      - on: mhs.safety.status
        response: { result.status.safe_state.achieved: false }
  the receipt has no effects:
    subject: bench
    fails: the receipt lists the effects that were observed
    rules:
      - { when: $response.result.status = 'cancelled', response: { result.effects: null } }
      - { on: mhs.resource.read, response: { result.state_hash: $digest($request.id) } }
  a receipt that changed nothing has no effects:
    subject: bench
    fails: it has such a list even if nothing is seen to have changed
    rules:
      - { when: $response.result.status = 'cancelled', response: { result.effects: null } }
  the state changes, and the revision does not:
    subject: bench
    fails: a change of state has advanced the revision
    rules:
      - on: mhs.resource.read
        response: { result.revision: 0, result.state_hash: $digest($request.id) }
  a change has an empty list of effects:
    subject: bench
    fails: that list is not empty
    rules:
      - { when: $response.result.status = 'cancelled', response: { result.effects: [] } }
      - { on: mhs.resource.read, response: { result.state_hash: $digest($request.id) } }
  a cancel is recorded as a success, and told in the output:
    subject: bench
    fails: nor as completed, with the cancel told only in its output
    rules:
      - when: $response.result.status = 'cancelled'
        response: { result.status: completed, result.error: null, result.output: { cancelled: true } }
  a cancel is recorded as a failure:
    subject: bench
    fails: an operation that the cancel ends is not recorded as failed
    rules:
      - when: $response.result.status = 'cancelled'
        response: { result.status: failed, result.error: { mhs_code: MHS.OPERATION.CANCELLED, message: cancelled, retryable: false } }
