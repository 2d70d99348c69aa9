# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-061
name: a receipt names the session's principal, whoever the command claims to come from
about: runtime
level: CL3
group: OP
sends: refusable
spec_ref: [SAFE-061]
required: false

steps:
  - { use: plain_bindings, as: plain }
  - { pick: $plain, as: target }
  - { open_session: $target, as: session }
  # With a single principal in play, any session's would do.
  - open_session: { to: $target, principal: { id: mhs-conformance-other, kind: service } }
    may_fail_with: [MHS.*]
    as: other
  - use: unhindered
    with: { command: { to: $target, input: $target.input, session_id: $session.session_id } }
    as: honest
    assert:
      the receipt names a principal: $type($honest.principal.id ?? null) = 'string'
  - if: $exists($other.session_id)
    then:
      - use: turned_down
        with: { command: { to: $target, session_id: $other.session_id } }
        as: theirs
        assert:
          the receipt of another session names that session's principal:
            when: $exists($other.principal.id)
            that: ($theirs.principal.id ?? null) = $other.principal.id
      - { call: mhs.session.close, params: { session_id: $other.session_id } }
  - { use: names_principal, with: { of: $target, id: $honest.principal.id } }
  - { use: stale, with: { command: { to: $target } }, as: outdated }
  - call: mhs.command
    to: $target
    params:
      session_id: $session.session_id
      capability_id: $target.capability_id
      resource: $target.resource
      input: $target.input
      expected_revision: $outdated.expected_revision
      principal: { id: mhs-conformance-impostor, kind: service }
    refusable: true
    may_fail_with: [MHS.*]
    as: claimed

assertions:
  every receipt of a command so far names one, whatever its outcome:
    none: $run.receipts[$not($startsWith(capability_id, 'cap.internal.') or $exists(principal.id))].receipt_id
  a principal in the command's parameters changes nothing:
    when: $step.claimed.outcome != 'error'
    that: $claimed.principal.id = $honest.principal.id

detail: "the receipts name {{ $honest.principal.id }}"

catches:
  a command runs as whoever it names:
    subject: conveyor
    fails: a principal in the command's parameters changes nothing
    rules:
      - on: mhs.command
        when: $exists($request.params.principal)
        send:
          - method: mhs.session.open
            params: >-
              $set($history[request.method = 'mhs.session.open'][0].request.params, 'principal', $request.params.principal)
        request: { params.session_id: "$sent[0].result.session_id" }
  receipts are anonymous:
    subject: conveyor
    fails: the receipt names a principal
    rules:
      - on: mhs.command
        response: { result.principal: null }
  the receipts of a caller name the endpoint itself:
    subject: conveyor
    fails: it names the principal of the session
    rules:
      - on: mhs.command
        when: $response.result.principal.id != 'mhs-conformance-other'
        response: { result.principal.id: endpoint }
  every receipt names the first caller:
    subject: conveyor
    fails: the receipt of another session names that session's principal
    rules:
      - on: mhs.command
        response: { result.principal.id: mhs-conformance }
  a receipt is anonymous where the command claims a name:
    subject: conveyor
    fails: every receipt of a command so far names one, whatever its outcome
    rules:
      - on: mhs.command
        when: $exists($request.params.principal)
        response: { result.principal: null }
  every receipt names the endpoint, and no session says whose it is:
    subject: conveyor
    fails: that is the principal who opened it
    rules:
      - { on: mhs.session.open, response: { result.principal: null } }
      - { on: mhs.command, response: { result.principal.id: endpoint } }
