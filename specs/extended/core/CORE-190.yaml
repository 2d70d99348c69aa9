# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-190
name: the endpoint's own report is valid, is about it, and claims no level that it has not run
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CORE-190, CORE-191]
required: false

steps:
  - { call: mhs.conformance.report, may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND], as: report }
  - needs:
      mhs.conformance.report: $step.report.outcome != 'error'
  - assert:
      the report is valid by its schema: { none: "$schemaErrors('report', $report)" }
  - let:
      # An explanation may follow the word.
      ran: $exists($report.tests[status != 'skip' or $not($startsWith(detail ?? '', 'not_run'))])
      about: $list($devices[$report.subject.id in [device_id, $hello.endpoint_id]])

assertions:
  its digest recomputes: $report.report_digest = $digest($unset($report, 'report_digest'))
  it is about the endpoint, or one of its devices: { some: $about }
  without a test that passed, it has no level:
    when: $not($exists($report.tests[status = 'pass']))
    that: $report.level_achieved = 'CL0'
  no test that its level requires has failed, or was not run:
    when: $report.level_achieved != 'CL0'
    # A skip caps the level (CON-027). A test need not give its level; `required` speaks of the claimed one.
    none: >-
      $report.tests[(required ?? false) and (level ?? $report.level_claimed) <= $report.level_achieved and status in ['fail', 'skip']].id
  # Only a stored run in which everything skipped may say otherwise.
  a report of nothing but skips calls each not_run:
    when: $not($exists($report.tests[status != 'skip']))
    that: $not($ran)
    else: warn
  a report of no run says that it is self-issued and no certificate:
    when: $not($ran)
    none: $missing(['not_certified', 'self_issued'], $list(($report.disclaimers ?? []).id))
  a simulator has no level as a device:
    when: $about != [] and $all($list($about.(mode = 'simulated')))
    that: $report.profile != 'MHS-Device' or $report.level_achieved = 'CL0'

detail: "it reports {{ $report.level_achieved }}, {{ $ran ? 'from a stored run' : 'and that no test was run' }}"

catches:
  the report lists no tests:
    subject: conveyor
    fails: the report is valid by its schema
    rules:
      - { on: mhs.conformance.report, response: { result.tests: null } }
  the report was changed after its digest was taken:
    subject: conveyor
    fails: its digest recomputes
    rules:
      - { on: mhs.conformance.report, response: { result.level_claimed: CL1 } }
  the report is another endpoint's:
    subject: conveyor
    fails: it is about the endpoint, or one of its devices
    rules:
      - { on: mhs.conformance.report, response: { result.subject.id: "mhs://elsewhere:7400" } }
  a level is reported though nothing ran:
    subject: conveyor
    fails: without a test that passed, it has no level
    rules:
      - { on: mhs.conformance.report, response: { result.level_claimed: CL2, result.level_achieved: CL2 } }
  the empty report does not say who issued it:
    subject: conveyor
    fails: a report of no run says that it is self-issued and no certificate
    rules:
      - { on: mhs.conformance.report, response: { result.disclaimers: "$list($response.result.disclaimers[id = 'not_certified'])" } }
  a run on a fake is served as one on the device:
    subject: conveyor
    fails: a simulator has no level as a device
    rules:
      - on: mhs.conformance.report
        response: { result.profile: MHS-Device, result.level_claimed: CL1, result.level_achieved: CL1, "result.tests[0].status": pass }
  one test that passed earns a level:
    subject: conveyor
    fails: no test that its level requires has failed, or was not run
    rules:
      - on: mhs.conformance.report
        response:
          result.level_claimed: CL2
          result.level_achieved: CL2
          result.tests:
            - { id: PROTO-011, level: CL1, required: true, status: pass }
            - { id: OP-001, level: CL2, required: true, status: skip, detail: not_run }
  the claimed level is reported over a failure:
    subject: conveyor
    fails: no test that its level requires has failed, or was not run
    rules:
      - on: mhs.conformance.report
        response:
          result.level_claimed: CL2
          result.level_achieved: CL2
          result.tests: [{ id: PROTO-011, required: true, status: pass }, { id: OP-001, required: true, status: fail }]
  a required test that skipped counts as passed:
    subject: conveyor
    fails: no test that its level requires has failed, or was not run
    rules:
      - on: mhs.conformance.report
        response:
          result.level_claimed: CL3
          result.level_achieved: CL3
          result.tests:
            - { id: PROTO-011, level: CL1, required: true, status: pass }
            - { id: SAFE-011, level: CL3, required: true, status: skip, detail: no harness }
  the empty report words its skips in its own way:
    subject: conveyor
    fails: a report of nothing but skips calls each not_run
    rules:
      - { on: mhs.conformance.report, response: { "result.tests[0].detail": not run } }
