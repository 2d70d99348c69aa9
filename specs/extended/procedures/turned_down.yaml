# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: turned_down
name: adds a receipt to the log without touching a device, by asking for a class that does not exist
takes: [command]

steps:
  - command: $set($command, 'capability_id', 'cap.mhs-conformance.does_not_exist.v1')
    omit: [resource]
    as: receipt
    assert:
      a class that does not exist is refused: $receipt.status = 'rejected'

gives: $receipt
