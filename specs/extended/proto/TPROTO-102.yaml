# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-102
name: a valid command, write or restore without deadline_ms has no effect
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [PROTO-010]
required: false

let:
  writer?: $bindings[capability_id = 'cap.device.configure.v1' and device_id = $probe.device_id and runnable and $not(gated)][0]

steps:
  - use: usable_probe
  - { read: $probe, as: before }
  - use: deadline_demanded
    with:
      to: $probe
      method: mhs.command
      params: { capability_id: $probe.capability_id, resource: $probe.resource, input: $probe.input }
  - when: $exists($writer)
    use: deadline_demanded
    with: { to: $writer, method: mhs.resource.write, params: { resource_id: $writer.resource, patch: $writer.input } }
  - if: $not($probe.hardware) and ($probe.device.fidelity.snapshot_restore ?? false)
    then:
      - { call: mhs.snapshot, to: $probe, as: snapshot }
      - { use: deadline_demanded, with: { to: $probe, method: mhs.restore, params: { snapshot: $snapshot } } }
  - { read: $probe, as: after }

assertions:
  the device does not move: $after.revision = $before.revision

detail: "the device stayed at revision {{ $after.revision }}"
mhs_code: MHS.PROTOCOL.DEADLINE_INVALID

catches:
  the deadline is checked only after the command has run:
    subject: { reference: conveyor, transport: stdio }
    fails: the device does not move
    rules:
      - on: mhs.command
        then_send: [{ method: mhs.command, params: "$set($request.params, 'deadline_ms', 1000)" }]
  a write gets a default deadline:
    subject: bench
    fails: it is refused for want of a deadline
    rules:
      - on: mhs.resource.write
        request: { params.deadline_ms: 1000 }
  a restore gets a default deadline:
    subject: conveyor
    fails: it is refused for want of a deadline
    rules:
      - on: mhs.restore
        request: { params.deadline_ms: 1000 }
  a setting is applied before the deadline is looked for:
    subject: bench
    fails: the driver is not called
    rules:
      - on: mhs.command
        then_send: [{ method: mhs.command, params: "$set($request.params, 'deadline_ms', 1000)" }]
