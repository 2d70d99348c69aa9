# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: names_principal
name: the id is that of the principal whom the run's sessions on a binding's device belong to, where a run can know that
takes: [of, id]

steps:
  - { open_session: $of, as: session }
  - { use: turned_down, with: { command: { to: $of, session_id: $session.session_id } }, as: receipt }
  - let:
      sent: $step.session.params.principal.id
      # A token, a certificate or the holder of a pipe outranks the principal that was sent (SESS-007).
      outranked: $run.authenticated or $run.transport = 'stdio' or ($receipt.principal.`x-meta`.authenticated ?? false)
  - if: $exists($session.principal.id) or $id = $sent or $not($outranked)
    then:
      - assert:
          it names the principal of the session: $id = ($session.principal.id ?? $sent)
    else:
      - untested: the endpoint chooses a session's principal, and does not say which
        remedy: have mhs.session.open answer with the principal, or test over HTTP without a token
