# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: EVID-018
name: the retention of receipts is advertised, and closing a session deletes none
level: CL4
group: OP
sends: inert
spec_ref: [EVID-018]
required: false

steps:
  - let: { days: $hello.limits.receipt_retention_days ?? null }
    assert:
      hello says how long receipts are kept: $type($days) = 'number'
  - { use: logging_binding, as: live }
  - { open_session: $live, as: session }
  - { use: turned_down, with: { command: { to: $live, session_id: $session.session_id } }, as: receipt }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - { use: in_chain, with: { receipt: $receipt } }

assertions:
  # Thirty days is what the default must be; an operator may have configured less.
  they are kept for at least thirty days:
    that: $days >= 30
    else: warn

detail: "receipts are kept for {{ $days }} days, and one outlived its session"

catches:
  the retention is not advertised:
    subject: conveyor
    fails: hello says how long receipts are kept
    rules:
      - when: $request.method = 'mhs.hello'
        response: { result.limits.receipt_retention_days: null }
  receipts are kept for a day:
    subject: conveyor
    fails: they are kept for at least thirty days
    rules:
      - when: $request.method = 'mhs.hello'
        response: { result.limits.receipt_retention_days: 1 }
  a session takes its receipts with it:
    subject: conveyor
    fails: the log holds the receipt once, with its status
    rules:
      - when: $request.method = 'mhs.command'
        send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
      - when: $request.method = 'mhs.evidence.export' and 'mhs.session.close' in $list($history.request.method)
        response: { "result.receipts[1]": null }
