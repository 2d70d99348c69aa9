# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TOP-101
name: a cancelled operation says whether the safe state was reached, and says it truly
about: runtime
level: CL3
group: OP
sends: actuation
spec_ref: [OP-011]
required: false

steps:
  - { use: left_running, as: running }
  - { call: mhs.operations.cancel, to: $running.to, params: { operation_id: $running.operation_id } }
  - { use: ended, with: { of: $running.to, operation_id: $running.operation_id }, as: final }
  - needs:
      an operation that the cancel ends before it would have finished:
        that: $final.status = 'cancelled'
        remedy: give {{ $running.to.capability_id }} a slower valid input in --fixtures
  - assert:
      the receipt says whether the safe state was reached: $type($final.cancellation.safe_state_achieved ?? null) = 'boolean'
  - { call: mhs.safety.status, to: $running.to, as: safety }
  - { use: device_state, with: { of: $running.to }, as: after }

assertions:
  a safe state that it claims is not denied by the device:
    when: $final.cancellation.safe_state_achieved
    that: ($safety.status.safe_state.achieved ?? $safety.safe_state.achieved ?? null) != false
  the receipt lists the effects that were observed: $type($final.effects ?? null) = 'array'
  a change of state has advanced the revision:
    when: $not($running.to.hardware) and $after.resource_hashes != $running.before.resource_hashes
    that: $after.revision > $running.before.revision

detail: "{{ $running.to.capability_id }} was cancelled, with safe_state_achieved {{ $final.cancellation.safe_state_achieved }}"

catches:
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
