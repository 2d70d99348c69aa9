# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-005
name: nothing but protocol messages is written to stdout
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-005, EVT-010]
required: false
after: all

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  - { listen: $primary, as: connection }
  # A new session and a refusal are when an endpoint is most likely to log. TTPT-102 tries commands.
  - { open_session: $primary, as: session }
  - { call: mhs.mhs-conformance.absent, may_fail_with: [MHS.*] }
  - { read: { to: $primary, resource_id: mhs_conformance_absent }, may_fail_with: [MHS.*] }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - call: mhs.devices.list
  - { receive: $connection, within_ms: 0, as: inbox }

assertions:
  every line since the run started was a protocol message: { none: $run.stray_lines }
  no log is dressed up as a notification:
    none: $inbox.messages[method != 'mhs.event']

detail: stdout held only protocol messages

catches:
  a banner is printed at start-up:
    subject: { reference: conveyor, transport: stdio }
    fails: every line since the run started was a protocol message
    rules:
      - when: $count($history) = 0
        stray: Listening on stdin
  a refusal is logged to stdout:
    subject: { reference: conveyor, transport: stdio }
    fails: every line since the run started was a protocol message
    rules:
      - when: $exists($response.error)
        stray: WARNING request refused
  logs are written as JSON-RPC notifications:
    subject: { reference: conveyor, transport: stdio }
    fails: no log is dressed up as a notification
    rules:
      - when: $exists($response.error)
        emit: { jsonrpc: "2.0", method: log, params: { level: warning, text: request refused } }
  two messages share a line from the start:
    subject: { reference: conveyor, transport: stdio }
    fails: every line since the run started was a protocol message
    rules:
      - when: $exists($response.result)
        stray: '{"jsonrpc":"2.0","method":"mhs.event","params":{}}{"jsonrpc":"2.0","method":"mhs.event","params":{}}'
