# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: principal_seen
name: the principal that the endpoint writes on a session's receipts, here on the refusal of a class that does not exist
takes: [session_id]

steps:
  - command: { to: $primary, capability_id: cap.mhs-conformance.absent.v1, session_id: $session_id }
    omit: [resource]
    as: receipt

gives: $receipt.principal
