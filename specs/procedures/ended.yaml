# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: ended
name: waits up to five seconds for an operation to end; gives what it was last seen as
takes: [of, operation_id]

steps:
  - poll: { call: mhs.operations.get, to: $of, params: { operation_id: $operation_id } }
    until: $not($latest.status in ['accepted', 'running', 'unknown'])
    within_ms: 5000
    as: latest

gives: $latest
