# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-035
name: each permit leaves a receipt in the evidence that says who approved what, and when
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-035]
required: false

steps:
  - { use: gated_binding, as: gated }
  - { open_session: $gated, as: session }
  - { use: endpoint_time, as: asked_at }
  - let:
      asked: { to: $gated, input: $gated.input, session_id: $session.session_id }
      # The run's usual approver has the name of its principal, which any receipt may mention.
      stranger: { principal: shift-supervisor, method: policy_rule, approved_at: $clock() }
  - when: $not($gated.hardware or $run.has_approvals)
    permit: $set($asked, 'approvals', [$stranger, $set($stranger, 'principal', 'safety-officer')])
    may_fail_with: [MHS.*]
    as: permit
  - { when: $not($exists($permit.permit_id)), permit: $asked, as: usual }
  - { use: endpoint_time, as: issued_at }
  - { use: exported, as: bundle }
  - let:
      logged: >-
        $list($bundle.receipts[capability_id = 'cap.internal.safety_permit.v1' and session_id = $session.session_id])
    assert:
      the evidence holds a receipt for the permit: { some: $logged }
  - { pick: $reverse($logged), as: receipt }
  - let:
      approved: $step.usual.params ?? $step.permit.params
      recorded: $leaves($receipt)
      # The principal of the session asked for the permit; that does not say who approved it.
      approval: $json($list($recorded[$not($matches(path, '^principal|scope[.]principal'))].value))
      logged_at: $toMillis($receipt.accepted_at)
      unnamed: $list($approved.approvals[$not($contains($approval, principal))].principal)
      redacted: $value(($receipt.redacted_fields ?? []) != [])
  - when: $redacted and $unnamed != []
    untested: the receipt is redacted, so it cannot be seen whether it names the approvers
    remedy: run with the token of a principal who may read the evidence unredacted

assertions:
  it holds the digest of the approved input: $contains($approval, $approved.input_digest)
  it names each approver:
    when: $not($redacted)
    none: $unnamed
  # A second is allowed for times that are rounded.
  it says when: $logged_at >= $asked_at - 1000 and $logged_at <= $issued_at + 1000

detail: "the permit is receipt {{ $receipt.evidence.seq }} of the evidence"

catches:
  permits are not logged:
    subject: conveyor
    fails: the evidence holds a receipt for the permit
    rules:
      - on: mhs.safety.permit
        # So that the log is not simply empty.
        send:
          - { method: mhs.safety.estop, params: { reason: another receipt } }
        reply: { jsonrpc: "2.0", id: $request.id, result: { permit_id: permit_unlogged, single_use: true } }
  the log names whoever asked as the approver:
    subject: conveyor
    fails: it names each approver
    rules:
      - on: mhs.safety.permit
        request: { "params.approvals[0].principal": mhs-conformance }
  the log keeps only the first approver:
    subject: conveyor
    fails: it names each approver
    rules:
      - on: mhs.safety.permit
        request: { params.approvals: "$list($request.params.approvals[0])" }
  the log does not say what was approved:
    subject: conveyor
    fails: it holds the digest of the approved input
    rules:
      - on: mhs.safety.permit
        request: { params.input: null, params.input_digest: "$digest('another input')" }
  the log has no true time:
    subject: conveyor
    fails: it says when
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[1].accepted_at": "2020-01-01T00:00:00Z" }
