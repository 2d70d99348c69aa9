# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-096
name: a boolean is no revision, and a refusal gives the revision that is current
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-096]
required: false

needs:
  an endpoint that nothing else is commanding:
    that: $run.disturbance = null
    remedy: "{{ $run.disturbance.reason }}: {{ $run.disturbance.remedy }}"

steps:
  - use: usable_probe
  - let: { command: { to: $probe, input: $probe.input } }
  # Where false is 0 and true is 1, only a device at one of those revisions would run it; elsewhere it is a conflict.
  - for_each: [false, true]
    each: flag
    label: expected_revision {{ $flag }}
    steps:
      - command: $set($command, 'expected_revision', $flag)
        refusable: true
        may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: answer
        assert:
          a boolean is refused: $step.answer.outcome in ['error', 'rejected']
  - { use: completed, with: { command: $command } }
  - { use: stale, with: { command: $command }, as: outdated }
  - { use: refused, with: { command: $outdated, codes: [MHS.CONFLICT.REVISION] }, as: conflict }
  - { use: turned_down, with: { command: { to: $probe } }, as: unknown }
  - { read: $probe, as: now }

assertions:
  the conflict gives the current revision: ($conflict.error.current_revision ?? null) = $now.revision
  so does a refusal for another reason: >-
    ($unknown.state_revision_after ?? $unknown.error.current_revision ?? null) = $now.revision
    and ($unknown.error.current_revision ?? $now.revision) = $now.revision

detail: "both refusals gave revision {{ $now.revision }}"
mhs_code: MHS.CONFLICT.REVISION

catches:
  false counts as revision 0:
    subject: conveyor
    fails: a boolean is refused
    rules:
      - when: $type($request.params.expected_revision) = 'boolean'
        request: { params.expected_revision: 0 }
  the conflict repeats the revision that was expected:
    subject: conveyor
    fails: the conflict gives the current revision
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        response: { result.error.current_revision: $request.params.expected_revision }
  an early refusal gives revision 0:
    subject: conveyor
    fails: so does a refusal for another reason
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CAPABILITY.UNKNOWN'
        response: { result.state_revision_after: 0 }
