# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-032
name: a permit is issued only in a live session, on approvals that are records, and for the digest of its input
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-032]
required: false

steps:
  # The gate sends hardware no approvals but the operator's.
  - pick: $bindings[gated and actuates and mode = 'simulated' and runnable and operator_required = []]
    as: gated
    needs: a simulated binding that needs a permit and has a valid input
  - { use: approver_accepted, with: { of: $gated } }
  - let:
      asked: { to: $gated, input: $gated.input }
  - { open_session: $gated, as: session }
  - permit: $set($asked, 'session_id', $session.session_id)
    as: permit
    assert:
      a sound request gets a permit: $type($permit.permit_id) = 'string'
      it records who approved, and how: >-
        $missing(
          $list($step.permit.params.approvals.(principal & ' by ' & method)), $list($permit.approvals.(principal & ' by ' & method))
        ) = []
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - permit: $set($asked, 'session_id', $session.session_id)
    fails_with: [MHS.SESSION.*]
  - { permit: $asked, omit: [session_id], may_fail_with: [MHS.*], as: sessionless }
  # These keep the approvers who were accepted, since a stranger may be refused for want of authority alone.
  - let: { accepted: $step.permit.params.approvals }
  - { permit: "$set($asked, 'approvals', $list($accepted.principal))", may_fail_with: [MHS.*], as: bare }
  - { permit: "$set($asked, 'approvals', ['human:mhs-conformance'])", may_fail_with: [MHS.*], as: titled }
  - permit: $set($asked, 'approvals', $list($accepted.$set($, 'method', 'hearsay')))
    may_fail_with: [MHS.*]
    as: hearsay
    assert:
      a request without a session is refused: $step.sessionless.outcome = 'error'
      a bare name is no approval: $step.bare.outcome = 'error' and $step.titled.outcome = 'error'
      nor is a record with an unknown method: $step.hearsay.outcome = 'error'
  # A name that is dropped has not been accepted.
  - permit: $set($asked, 'approvals', $append($accepted, ['human:mhs-conformance']))
    may_fail_with: [MHS.*]
    as: mixed
    assert:
      a bare name after a sound approval is none either: >-
        $step.mixed.outcome = 'error' or $not('human:mhs-conformance' in $list($leaves($mixed.approvals).value))
        or 'human:mhs-conformance' in $list($accepted.principal)
  - permit: $set($asked, 'approvals', [])
    may_fail_with: [MHS.*]
    as: unapproved
    assert:
      no permit is without an approval: $step.unapproved.outcome = 'error' or ($unapproved.approvals ?? []) != []
  # The approver is shown the input, while the permit serves the digest.
  - permit: $set($asked, 'input_digest', $digest('another input'))
    may_fail_with: [MHS.*]
    as: mismatched
  # Only a method that takes an input must compare, and the wire form has none.
  - if: $step.mismatched.outcome != 'error'
    then:
      - { permit: $asked, omit: [input_digest], may_fail_with: [MHS.*], as: input_alone }
      - permit: $asked
        omit: [input]
        may_fail_with: [MHS.*]
        as: digest_alone
        assert:
          a method that takes an input refuses another's digest: >-
            $step.input_alone.outcome = 'error' and $step.digest_alone.outcome != 'error'
  - assert:
      a digest that is not that of the input is refused: { that: $step.mismatched.outcome = 'error', else: warn }

detail: no permit was issued without a live session, on an approval that is no record, or for another digest

catches:
  a bare name counts as an approval:
    subject: conveyor
    fails: a bare name is no approval
    rules:
      - when: $type($request.params.approvals[0]) = 'string'
        request: { "params.approvals[0]": { principal: "$request.params.approvals[0]", method: human_click } }
  a permit needs no session:
    subject: conveyor
    fails: a request without a session is refused
    rules:
      - on: mhs.safety.permit
        when: $not($exists($request.params.session_id))
        send:
          - { method: mhs.session.open, params: "$history[request.method = 'mhs.session.open'][0].request.params" }
        request: { params.session_id: "$sent[0].result.session_id" }
  a closed session still gets permits:
    subject: conveyor
    fails: mhs.safety.permit is refused with MHS.SESSION.*
    rules:
      - on: mhs.session.close
        request: { method: mhs.session.heartbeat }
  the digest is taken on trust:
    subject: conveyor
    fails: a digest that is not that of the input is refused
    rules:
      - on: mhs.safety.permit
        request: { params.input: null }
  the input is read only where the digest is missing:
    subject: conveyor
    fails: a method that takes an input refuses another's digest
    rules:
      - on: mhs.safety.permit
        request:
          params.input_digest: $request.params.input_digest ?? $inputDigest($request.params, $request.params.input)
          params.input: null
  any way of approving will do:
    subject: conveyor
    fails: nor is a record with an unknown method
    rules:
      - when: $request.params.approvals[0].method = 'hearsay'
        request: { "params.approvals[0].method": auto }
  the approver is checked, and the way of approving is not:
    subject:
      reference: bench
      allow_actuation: true
    fails: nor is a record with an unknown method
    rules:
      - when: $request.params.approvals[0].method = 'hearsay' and $request.params.approvals[0].principal != 'mhs-conformance'
        request: { "params.approvals[0].method": human_click }
  the approvals are not kept:
    subject: conveyor
    fails: it records who approved, and how
    rules:
      - on: mhs.safety.permit
        when: $type($request.params.approvals[0]) = 'object'
        request: { "params.approvals[0].principal": somebody }
  the answer is no permit:
    subject: conveyor
    fails: a sound request gets a permit
    rules:
      - on: mhs.safety.permit
        when: $exists($response.result)
        response: { result.permit_id: false }
  every one of no approvals is found valid:
    subject: conveyor
    fails: no permit is without an approval
    rules:
      - on: mhs.safety.permit
        when: $request.params.approvals = []
        request: { params.approvals: [{ principal: nobody, method: auto }] }
        response: { result.approvals: [] }
  only the first approval is looked at:
    subject: conveyor
    fails: a bare name after a sound approval is none either
    rules:
      - when: $type($request.params.approvals[1]) = 'string'
        request: { "params.approvals[1]": { principal: "$request.params.approvals[1]", method: human_click } }
