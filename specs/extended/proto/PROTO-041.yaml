# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-041
name: every error says whether it is retryable, and an unknown outcome or a safety refusal never is
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-041, ERR-003, ERR-006]
required: false

let:
  can_lose_response: >-
    $run.in_process
    or $exists($bindings[capability_id = 'x-cap.mhs-test.fault_inject.v1' and device_id = $probe.device_id and mode = 'simulated'])
  gated?: $bindings[gated and mode = 'simulated' and runnable][0]

steps:
  - { use: provoked_errors, as: errors }
  - for_each: $errors
    each: case
    label: "{{ $case.what }}"
    steps:
      - assert:
          a JSON-RPC error says whether it is retryable: $type($case.error.data.retryable ?? null) = 'boolean'
  # In-process there may be no parser.
  - if: $not($run.in_process or $any($list($bindings.hardware)))
    then:
      - frame: { text: "{" }
        refusable: true
        as: unread
        assert:
          so does a parse error: $type($unread.json.error.data.retryable ?? null) = 'boolean'
  - { use: bad_commands, as: cases }
  - for_each: $cases
    each: case
    label: "{{ $case.what }}"
    steps:
      - command: $case.command
        refusable: true
        as: receipt
        assert:
          a receipt's error says whether it is retryable: $type($receipt.error.retryable ?? null) = 'boolean'
          it has a code and a message: $type($receipt.error.mhs_code ?? null) = 'string' and $type($receipt.error.message ?? null) = 'string'
          it has no member that the schema lacks:
            none: $missing($keys($receipt.error ?? {}), ['mhs_code', 'message', 'retryable', 'current_revision', 'details', 'interlocks', 'remediation'])
  - when: $exists($gated)
    permit: { to: $gated, input: $gated.input, resource: mhs_conformance_absent }
    may_fail_with: [MHS.*]
    as: denied
    assert:
      a refused permit is not retryable:
        when: $startsWith($denied.data.mhs_code ?? '', 'MHS.SAFETY.')
        that: ($denied.data.retryable ?? null) = false
  # A door can be closed again, which makes this the refusal most likely to invite a retry.
  - let:
      door?: >-
        $interlocks[
          $run.in_process and $not(device_id in $run.uninstrumented)
          and $exists(target) and target.runnable and $not(target.hardware or target.gated)
        ][0]
  - if: $exists($door)
    then:
      - { use: stale, with: { command: { to: $door.target, input: $door.target.input } }, as: blocked }
      - inject: { fault: interlock_open, interlock: $door, may_not_fire: true }
        steps:
          - { command: $blocked, refusable: true, may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED] }
  # These commands' refusals, and those that earlier tests met.
  - assert:
      a safety refusal is not retryable:
        none: $run.receipts[status = 'rejected' and $startsWith(error.mhs_code ?? '', 'MHS.SAFETY.') and (error.retryable ?? false) = true].error.mhs_code
  - if: $run.in_process
    then:
      - inject: { fault: delay, to: $probe, ms: 3000 }
        steps:
          - { use: under_way, with: { command: { to: $probe, input: $probe.input } }, as: overdue }
      - use: ended
        with: { of: $probe, operation_id: $overdue.operation_id }
        assert:
          a command that timed out while it ran is not retryable:
            when: $overdue.answer.status = 'unknown'
            that: $overdue.answer.error.retryable = false
  - if: $can_lose_response
    then:
      - inject: { fault: drop_response, to: $probe }
        steps:
          - { command: { to: $probe, input: $probe.input }, as: lost }
      - { use: reached_its_end, with: { to: $probe, receipt: $lost } }
      - assert:
          a command whose response was lost is not retryable:
            when: $lost.status in ['unknown', 'failed']
            that: ($lost.error.retryable ?? null) = false
    else:
      - note: nothing here can lose a response, so no unknown outcome was seen
  - if: $run.in_process and $not($probe.hardware)
    then:
      - inject: { fault: raise, to: $probe }
        steps:
          - { command: { to: $probe, input: $probe.input }, as: answer }
          - when: $answer.status in ['accepted', 'running']
            use: ended
            with: { of: $probe, operation_id: $answer.operation_id }
            as: later
      - let: { broken: $later ?? $answer }
        assert:
          the error of a failed command says whether it is retryable:
            when: $broken.status = 'failed'
            that: $type($broken.error.retryable ?? null) = 'boolean'

detail: "{{ $count($errors) + $count($cases) }} errors said whether they are retryable"

catches:
  JSON-RPC errors leave it out:
    subject: conveyor
    fails: a JSON-RPC error says whether it is retryable
    rules:
      - when: $exists($response.error)
        response: { error.data.retryable: null }
  receipts leave it out:
    subject: conveyor
    fails: a receipt's error says whether it is retryable
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.retryable: null }
  an unknown outcome invites a retry:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: a command whose response was lost is not retryable
    rules:
      - when: $response.result.status = 'unknown'
        response: { result.error.retryable: true }
  every timeout invites a retry:
    subject: conveyor
    fails: a command that timed out while it ran is not retryable
    rules:
      - when: $response.result.error.mhs_code = 'MHS.OUTCOME.TIMEOUT'
        response: { result.error.retryable: true }
  a parse error leaves it out:
    subject: { reference: conveyor, transport: stdio }
    fails: so does a parse error
    rules:
      - { when: $response.error.code = -32700, response: { error.data.retryable: null } }
  a driver's failure leaves it out:
    subject: conveyor
    fails: the error of a failed command says whether it is retryable
    rules:
      - { when: $response.result.status = 'failed', response: { result.error.retryable: null } }
  a refusal at a limit invites a retry:
    subject: conveyor
    fails: a safety refusal is not retryable
    rules:
      - { when: $response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION', response: { result.error.retryable: true } }
  a receipt's error has no message:
    subject: conveyor
    fails: it has a code and a message
    rules:
      - { when: $response.result.status = 'rejected', response: { result.error.message: null } }
  an open interlock invites a retry:
    subject: conveyor
    fails: a safety refusal is not retryable
    rules:
      - { when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN', response: { result.error.retryable: true } }
  a refused permit invites a retry:
    subject: conveyor
    fails: a refused permit is not retryable
    rules:
      - { on: mhs.safety.permit, response: { error.data.retryable: true } }
  a receipt's error keeps the JSON-RPC code:
    subject: conveyor
    fails: it has no member that the schema lacks
    rules:
      - { when: $response.result.status = 'rejected', response: { result.error.code: -32010 } }
