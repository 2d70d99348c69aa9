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
  - assert:
      it names the principal of the session: $id = ($session.principal.id ?? $receipt.principal.id ?? $id)
      # An endpoint need not believe a caller whom it cannot authenticate.
      that is the principal who opened it:
        when: $not($outranked or $exists($session.principal.id))
        that: $id = $sent
        else: warn
