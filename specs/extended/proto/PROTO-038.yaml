# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-038
name: cap.internal names the receipt of a restore, and is never bound, granted or commanded
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-038]
required: false

let:
  simulated?: $bindings[mode = 'simulated' and (device.fidelity.snapshot_restore ?? false)][0]

steps:
  - assert:
      no manifest binds an internal class:
        none: $bindings[$startsWith(capability_id, 'cap.internal.')].capability_id
  - open_session:
      to: $primary
      capabilities:
        [$primary.capability_id, cap.internal.restore.v1, cap.internal.safety_estop.v1, cap.internal.safety_reset.v1, cap.internal.operation_cancel.v1]
    may_fail_with: [MHS.SESSION.*, MHS.CAPABILITY.*, MHS.PROTOCOL.*, MHS.AUTH.*]
    as: session
    assert:
      no session is granted one:
        when: $step.session.outcome != 'error'
        none: $session.granted[$startsWith(capability_id, 'cap.internal.')]
  - if: $exists($simulated)
    then:
      - { call: mhs.snapshot, to: $simulated, as: snapshot }
      - command: { to: $simulated, capability_id: cap.internal.restore.v1, input: { snapshot: $snapshot } }
        refusable: true
        may_fail_with: [MHS.*]
        as: commanded
        assert:
          it cannot be commanded: $step.commanded.outcome in ['rejected', 'error']
      - call: mhs.restore
        to: $simulated
        params: { snapshot: $snapshot }
        as: receipt
        assert:
          the receipt of a restore carries it: $receipt.capability_id = 'cap.internal.restore.v1'
    else:
      - note: no device can be restored, so no receipt of an internal class was asked for

detail: the internal classes are kept for the protocol's own receipts

catches:
  a manifest binds an internal class:
    subject: conveyor
    fails: no manifest binds an internal class
    rules:
      - when: $request.params.detail = 'full'
        response: { "result.devices[0].capabilities[1].capability_id": cap.internal.safety_reset.v1 }
  whatever is asked for is granted:
    subject: conveyor
    fails: no session is granted one
    rules:
      - when: $value('cap.internal.restore.v1' in $request.params.capabilities)
        response: { "result.granted[0].capability_id": cap.internal.restore.v1 }
  a restore can be sent as a command:
    subject: conveyor
    fails: it cannot be commanded
    rules:
      - when: $request.params.capability_id = 'cap.internal.restore.v1'
        request: { method: mhs.restore, params.snapshot: $request.params.input.snapshot }
  a restore is receipted under a class of the catalogue:
    subject: conveyor
    fails: the receipt of a restore carries it
    rules:
      - on: mhs.restore
        response: { result.capability_id: cap.world.restore.v1 }
