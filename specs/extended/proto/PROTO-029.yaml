# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-029
name: of two faults the earlier check names its own, and a receipt is in the evidence once it is returned
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-029, CORE-092]
required: false

steps:
  - { use: bad_commands, as: cases }
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: done }
  # The revision is checked last, so every other fault must win over a stale one.
  - for_each: $cases
    each: case
    label: "{{ $case.what }}, with a stale revision"
    steps:
      - { use: refused, with: { command: $case.command, codes: $case.codes }, as: receipt }
    gives: $receipt.receipt_id
    as: rejections
  - for_each: $cases[what in ['an input that breaks the schema', 'an input beyond a limit']]
    may_be_empty: true
    each: case
    label: "{{ $case.what }}, under a used command_id"
    steps:
      - use: refused
        with: { command: "$set($case.command, 'command_id', $done.command_id)", codes: [MHS.CONFLICT.COMMAND_ID_REUSE] }
  - { use: gated_and_granted, with: { of: $probe }, as: guarded }
  - for_each: $guarded[limited]
    may_be_empty: true
    each: gated
    label: an input beyond a limit, without its permit
    steps:
      - let: { beyond?: "$limitProbes($gated).probes[kind != 'allowed' or inside_schema][0]" }
      - when: $exists($beyond)
        use: refused
        with: { command: { to: $gated, input: $beyond.input }, codes: [MHS.SAFETY.ENVELOPE_VIOLATION] }
  # No value of a spec holds this integer, so it is put into the text.
  - if: $not($any($list($bindings.hardware)))
    then:
      - use: command_message
        with: { command: { to: $probe, input: "$set($probe.input, 'mhs_conformance', 'HUGE')" } }
        as: message
      - frame:
          text: $replace($json($message), '"HUGE"', '9007199254740993')
        refusable: true
        as: huge
        assert:
          an input without a canonical form is refused for that reason: >-
            $step.huge.mhs_code = 'MHS.CAPABILITY.INPUT_INVALID' and $contains($huge.text, '"not_canonical_json"')
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: latest }
  - { use: exported, as: bundle }

assertions:
  every receipt is already in the evidence:
    none: $missing($append($rejections, [$done.receipt_id, $latest.receipt_id]), $list($bundle.receipts.receipt_id))

detail: "the checks came in order, and {{ $count($rejections) + 2 }} receipts were found in the evidence"

catches:
  the revision is compared before the limits:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $exists($request.params.expected_revision) and $request.params.input.ticks in [0, 10001]
        request: { params.input.ticks: 1 }
  the input is validated before the command_id is looked up:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $request.params.command_id in $history.response.(result.command_id ?? null)
        request: { params.command_id: $ulid() }
  the permit is asked for before the limits are checked:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $request.params.capability_id = 'cap.actuation.valve.v1'
        request: { params.input: { outlet: main } }
  the newest receipt is recorded only later:
    subject: conveyor
    fails: every receipt is already in the evidence
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: "$list($response.result.receipts[receipt_id != $history[-1].response.result.receipt_id])" }
  an integer that is too large is rounded:
    subject: conveyor
    fails: an input without a canonical form is refused for that reason
    rules:
      - when: $contains($text, '9007199254740993')
        request: { .: "$replace($text, '9007199254740993', '9e15')" }
