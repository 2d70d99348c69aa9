# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-096
name: a past revision conflicts, a boolean is none, and a refusal gives the revision that is current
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
  - { use: completed, with: { command: $command }, as: first }
  # At revision 0 none is past, and a refusal that always says 0 is right.
  - when: ($first.state_revision_after ?? null) = 0 and $exists($probe.alternate)
    use: completed
    with: { command: { to: $probe, input: $probe.alternate } }
  - { use: stale, with: { command: $command }, as: outdated }
  - { use: refused, with: { command: $outdated, codes: [MHS.CONFLICT.REVISION] }, as: conflict }
  - { use: turned_down, with: { command: { to: $probe } }, as: unknown }
  - read: $probe
    as: now
    assert:
      the conflict gives the current revision: ($conflict.error.current_revision ?? null) = $now.revision
      so does a refusal for another reason: >-
        ($unknown.state_revision_after ?? $unknown.error.current_revision ?? null) = $now.revision
        and ($unknown.error.current_revision ?? $now.revision) = $now.revision
  - when: $now.revision = 0
    untested: no command advanced the revision
    remedy: give {{ $probe.capability_id }} an input that changes the state in --fixtures
  # Other tests expect a revision that is yet to come. And 0 is easily taken for none at all.
  - for_each: $distinct([$now.revision - 1, 0])[$ >= 0 and $ < $now.revision]
    may_be_empty: true
    each: past
    label: revision {{ $past }}
    steps:
      - command: $set($command, 'expected_revision', $past)
        refusable: true
        as: late
        assert:
          a revision that is past conflicts: $late.status = 'rejected' and $step.late.mhs_code = 'MHS.CONFLICT.REVISION'
  # A lax check takes the first for no revision, and cuts the second down to the current one.
  - for_each: [false, $now.revision + 0.5]
    each: odd
    label: "{{ $json($odd) }}"
    steps:
      - command: $set($command, 'expected_revision', $odd)
        refusable: true
        may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: lax
        assert:
          what is no integer is refused: $step.lax.outcome in ['error', 'rejected']
  - command: $set($command, 'expected_revision', true)
    refusable: true
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
    as: answer
    assert:
      a boolean is refused: $step.answer.outcome in ['error', 'rejected']
  # An endpoint that takes false for 0 and true for 1 gives a conflict too, except at those revisions.
  - if: $step.answer.mhs_code = 'MHS.CONFLICT.REVISION'
    then:
      - restart: anew
      - { read: $probe, as: fresh }
      - needs:
          a device that starts at revision 0 or 1: $fresh.revision <= 1
      - command: $set($command, 'expected_revision', $fresh.revision = 1)
        refusable: true
        may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
        as: again
        assert:
          so it is at the revision that it might be taken for: $step.again.outcome in ['error', 'rejected']

detail: "both refusals gave revision {{ $now.revision }}"
mhs_code: MHS.CONFLICT.REVISION

catches:
  an expected revision of 0 counts as none:
    subject: conveyor
    fails: a revision that is past conflicts
    rules:
      - when: $type($request.params.expected_revision) = 'number' and $request.params.expected_revision = 0
        request: { params.expected_revision: null }
  false counts as no revision at all:
    subject: conveyor
    fails: what is no integer is refused
    rules:
      - when: $json($request.params.expected_revision) = 'false'
        request: { params.expected_revision: null }
  a fraction is cut down to a revision:
    subject: conveyor
    fails: what is no integer is refused
    rules:
      - when: $type($request.params.expected_revision) = 'number'
        request: { params.expected_revision: $floor($request.params.expected_revision) }
  true counts as no revision at all:
    subject: conveyor
    fails: a boolean is refused
    rules:
      - when: $json($request.params.expected_revision) = 'true'
        request: { params.expected_revision: null }
  false counts as revision 0:
    subject: conveyor
    fails: so it is at the revision that it might be taken for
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
