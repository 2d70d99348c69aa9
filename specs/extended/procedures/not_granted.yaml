# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: not_granted
name: the session is told that it was not granted the binding
takes: [binding, session_id]

steps:
  - use: stale
    with: { command: { to: $binding, input: $binding.input, session_id: $session_id } }
    as: attempt
  - { command: $attempt, refusable: true, fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED] }
