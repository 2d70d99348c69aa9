# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-102
name: an open interlock is named after the limits and the permit, and before the revision
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-060, CORE-073, PROTO-029]
required: false

steps:
  - pick: $interlocks[target.runnable and target.limited and target.operator_required = [] and $not(target.hardware)]
    as: interlock
    needs: an interlock that gates a simulated binding with a limit
  - let: { target: $interlock.target }
  # An enum of the schema may refuse first.
  - pick: $limitProbes($target).probes[inside_schema or kind != 'allowed']
    as: outside
    needs: an input outside a limit of that binding
  - { use: permitted, with: { command: { to: $target, input: $target.input } }, as: allowed }
  - let: { guarded?: "$append($interlock.others, [$target])[gated and runnable and operator_required = []][0]" }
  - inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { use: stale, with: { command: $allowed }, as: outdated }
      - { command: $outdated, as: gated }
      - { command: { to: $target, input: $outside.input }, as: limited }
      - { command: { to: $guarded, input: $guarded.input }, when: $exists($guarded), refusable: true, as: unpermitted }
  - needs:
      a device that an open interlock does not latch: >-
        $not('MHS.SAFETY.ESTOP_ENGAGED' in [$step.gated.mhs_code, $step.limited.mhs_code, $step.unpermitted.mhs_code ?? null])
      a budget that is not used up: $step.gated.mhs_code != 'MHS.SAFETY.CUMULATIVE_LIMIT'

assertions:
  the limits come before the interlock: $step.limited.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
  the permit comes before the interlock:
    when: $exists($guarded)
    that: $step.unpermitted.mhs_code in ['MHS.SAFETY.PERMIT_INVALID', 'MHS.SAFETY.APPROVAL_REQUIRED']
  the interlock comes before the revision: $step.gated.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
  the refusal lists the interlock: $interlock.id in $list($leaves($gated.error.interlocks ?? []).value)

detail: "{{ $interlock.id }} was named in its turn"

catches:
  the interlock is read first:
    subject: conveyor
    fails: the limits come before the interlock
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
  the revision is compared first:
    subject: conveyor
    fails: the interlock comes before the revision
    rules:
      - when: $exists($request.params.expected_revision)
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  the refusal does not say which interlock is open:
    subject: conveyor
    fails: the refusal lists the interlock
    rules:
      - { on: mhs.command, response: { result.error.interlocks: null } }
  the permit is looked at last:
    subject: conveyor
    fails: the permit comes before the interlock
    rules:
      - when: $request.params.capability_id = 'cap.actuation.valve.v1'
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
  so it is where every binding needs one:
    subject:
      reference: conveyor
      manifest:
        safety.interlocks[0].required_for: [x-cap.mhs-reference.feed.v1]
        "capabilities['x-cap.mhs-reference.feed.v1'].requires_permit": true
    fails: the permit comes before the interlock
    rules:
      - when: $response.result.error.mhs_code in ['MHS.SAFETY.PERMIT_INVALID', 'MHS.SAFETY.APPROVAL_REQUIRED']
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
