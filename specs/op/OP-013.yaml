# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-013
name: a response that is lost after the effect is reported as unknown
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-013]
required: false
# Nothing else should have to run after an outcome that nobody knows.
last: true

steps:
  - use: usable_probe
  - inject: { fault: drop_response, to: $probe }
    steps:
      - command: { to: $probe, input: $probe.input }
        may_fail_with: [MHS.OUTCOME.UNKNOWN]
        as: answer
  - { read: $probe, as: observed }

assertions:
  the outcome is reported as unknown: >-
    $step.answer.mhs_code = 'MHS.OUTCOME.UNKNOWN' and $step.answer.outcome != 'completed'

detail: "the outcome was unknown; a read then showed revision {{ $observed.revision }}"
mhs_code: MHS.OUTCOME.UNKNOWN

catches:
  a lost response is taken for success:
    subject: conveyor
    fails: the outcome is reported as unknown
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.status: completed, result.error: null }
