# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-005
name: nothing but protocol messages is written to stdout
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-005]
required: false
after: all

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  # A refusal is when an endpoint is most likely to log.
  - { call: mhs.mhs-conformance.absent, may_fail_with: [MHS.*] }
  - { read: { to: $primary, resource_id: mhs_conformance_absent }, may_fail_with: [MHS.*] }
  - call: mhs.devices.list

assertions:
  every line since the endpoint started was a protocol message: { none: $run.stray_lines }

detail: stdout held only protocol messages

catches:
  a banner is printed at start-up:
    subject: { reference: conveyor, transport: stdio }
    fails: every line since the endpoint started was a protocol message
    rules:
      - when: $count($history) = 0
        stray: Listening on stdin
  a refusal is logged to stdout:
    subject: { reference: conveyor, transport: stdio }
    fails: every line since the endpoint started was a protocol message
    rules:
      - when: $exists($response.error)
        stray: WARNING request refused
