# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-060
name: a session with only read grants moves nothing, however trusted its transport
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [TPT-060]
required: false

steps:
  - use: usable_probe
  - pick_all: $bindings[device_id = $probe.device_id and catalogued and verb = 'read'].capability_id
    as: reads
    needs: a read binding on the probe's device, to be granted
  - open_session: { to: $probe, capabilities: $distinct($reads) }
    may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: monitor
  - needs:
      a read class that the access policy grants: $step.monitor.outcome != 'error'
  - { read: $probe, as: before }
  - command: { to: $probe, input: $probe.input, session_id: $monitor.session_id }
    refusable: true
    may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: attempt
  - { read: $probe, as: after }
  - for_each: $bindings[device_id = $probe.device_id and capability_id = 'cap.device.configure.v1' and runnable]
    may_be_empty: true
    each: setting
    label: a write to {{ $setting.resource }}
    steps:
      - call: mhs.resource.write
        to: $setting
        params:
          session_id: $monitor.session_id
          resource_id: $setting.resource
          patch: $setting.input
          # Wrong, so that a write which is let through still moves nothing.
          expected_revision: $after.revision + 1000
        refusable: true
        fails_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.PROTOCOL.METHOD_NOT_FOUND]

assertions:
  the command is refused for want of a grant: $step.attempt.mhs_code = 'MHS.SESSION.CAPABILITY_NOT_GRANTED'
  the device does not move: { when: $run.disturbance = null, that: $after.revision = $before.revision }

detail: "over {{ $run.transport }}, a read-only session could not send {{ $probe.capability_id }}"
mhs_code: $step.attempt.mhs_code

catches:
  whoever holds the pipe is granted everything:
    subject: { reference: conveyor, transport: stdio }
    fails: the device does not move
    rules:
      - on: mhs.session.open
        request: { params.capabilities: [cap.*] }
  whoever has a token is granted everything:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the command is refused for want of a grant
    rules:
      - on: mhs.session.open
        request: { params.capabilities: [cap.*] }
  grants are checked for a command, and not for a write:
    subject: bench
    fails: mhs.resource.write is refused with MHS.SESSION.CAPABILITY_NOT_GRANTED or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.resource.write
        request: { params.session_id: "$history[request.method = 'mhs.resource.read'][-1].request.params.session_id" }
