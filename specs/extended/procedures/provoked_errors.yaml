# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: provoked_errors
name: sends reads and frames that must each be refused; gives the JSON-RPC errors, as a list of {what, error}
takes: []

steps:
  - for_each:
      - { what: an unknown method, method: mhs.mhs-conformance.absent, params: {} }
      - { what: an unknown schema, method: mhs.schema.get, params: { ref: mhs-conformance-absent.schema.json } }
      - { what: an unknown device, method: mhs.devices.get, params: { device_id: $hello.endpoint_id & '/mhs-conformance-absent' } }
      - { what: an unknown resource, method: mhs.resource.read, params: { resource_id: mhs_conformance_absent } }
      - { what: an unknown operation, method: mhs.operations.get, params: { operation_id: $value('op_' & $ulid()) } }
      - what: an unknown session
        method: mhs.resource.read
        params: { resource_id: $primary.resource, session_id: $value('mhs_s_' & $ulid()) }
      - { what: a deadline of 0, method: mhs.resource.read, params: { resource_id: $primary.resource, deadline_ms: 0 } }
    each: asked
    label: "{{ $asked.what }}"
    steps:
      - { call: $asked.method, to: $primary, params: $asked.params, fails_with: [MHS.*], as: refusal }
    gives: { what: $asked.what, error: $refusal }
    as: errors
  # These are often answered by a JSON-RPC library that knows nothing of MHS.
  - for_each:
      - { what: an older JSON-RPC, json: { jsonrpc: "1.0", id: $ulid(), method: mhs.devices.list, params: {} } }
      - { what: an empty batch, json: [] }
    each: sent
    label: "{{ $sent.what }}"
    steps:
      - { frame: { json: $sent.json }, as: reply }
    gives: { what: $sent.what, error: $reply.json.error }
    as: framing

gives: $append($errors, $framing)
