# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-013
name: the receipts of all sessions are numbered in one sequence
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-013]
required: false

steps:
  - { use: logging_binding, as: live }
  - { open_session: $live, may_fail_with: [MHS.LIMIT.*], as: other }
  - needs:
      room for a further session: $step.other.outcome != 'error'
  - { use: turned_down, with: { command: { to: $live } }, as: first }
  - { use: turned_down, with: { command: { to: $live, session_id: $other.session_id } }, as: second }
  - let: { neighbour?: "$bindings[device_id != $live.device_id and mode in ['simulated', $live.mode]][0]" }
  - { when: $exists($neighbour), use: turned_down, with: { command: { to: $neighbour } }, as: elsewhere }
  - use: turned_down
    with: { command: { to: $live } }
    as: third
    assert:
      the numbers go on rising on another device:
        when: $exists($elsewhere)
        that: $second.evidence.seq < $elsewhere.evidence.seq and $elsewhere.evidence.seq < $third.evidence.seq
  - { use: exported, as: bundle }
  - let: { ids: [$first.receipt_id, $second.receipt_id, $third.receipt_id] }

assertions:
  the numbers rise from one session to the other and back: >-
    $first.evidence.seq < $second.evidence.seq and $second.evidence.seq < $third.evidence.seq
  one log holds all three, in that order: $list($bundle.receipts[receipt_id in $ids].receipt_id) = $ids

detail: "two sessions were given {{ $first.evidence.seq }}, {{ $second.evidence.seq }} and {{ $third.evidence.seq }}"

catches:
  each session counts for itself:
    subject: conveyor
    fails: the numbers rise from one session to the other and back
    rules:
      - on: mhs.command
        response:
          result.evidence.seq: $count($history[(response.result.evidence ?? null) != null and request.params.session_id = $request.params.session_id]) + 1
  the log is one session after another:
    subject: conveyor
    fails: one log holds all three, in that order
    rules:
      - on: mhs.evidence.export
        response:
          result.receipts[1]: $response.result.receipts[2]
          result.receipts[2]: $response.result.receipts[1]
  each device counts for itself:
    subject: lab
    fails: the numbers go on rising on another device
    rules:
      - on: mhs.command
        response:
          result.evidence.seq: $count($history[(response.result.evidence ?? null) != null and request.params.device_id = $request.params.device_id]) + 1
