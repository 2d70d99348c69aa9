# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-103
name: a write is no way to reach a binding of another class, and a missing write, restore or permit says so
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [PROTO-025, CORE-022, PROTO-025a, PROTO-017]
required: false

let:
  writable: >-
    $exists($bindings[capability_id = 'cap.device.configure.v1' and device_id = $probe.device_id and resource = $probe.resource])

needs:
  a probe of another class than configure: ($probe.capability_id ?? '') != 'cap.device.configure.v1'

steps:
  - use: usable_probe
  - needs:
      a probe on a simulated device, as no operator can write a patch for it: $probe.mode = 'simulated'
  - { read: $probe, as: before }
  - call: mhs.resource.write
    to: $probe
    params: { resource_id: $probe.resource, patch: $probe.input, capability_id: $probe.capability_id }
    refusable: true
    fails_with: [MHS.RESOURCE.NOT_WRITABLE, MHS.PROTOCOL.METHOD_NOT_FOUND]
    as: named
    assert:
      the refusal gives its reason:
        when: $step.named.mhs_code = 'MHS.RESOURCE.NOT_WRITABLE'
        that: $named.data.details.reason = 'write_class_not_configure' or ($named.data.details.reason = 'configure_unbound' and $not($writable))
      an endpoint without writes marks them as unsupported:
        when: $step.named.mhs_code = 'MHS.PROTOCOL.METHOD_NOT_FOUND'
        that: ($named.data.details.supported ?? null) = false
  - call: mhs.resource.write
    to: $probe
    params: { resource_id: $probe.resource, patch: $probe.input }
    when: $not($writable)
    refusable: true
    fails_with: [MHS.RESOURCE.NOT_WRITABLE, MHS.PROTOCOL.METHOD_NOT_FOUND]
    as: unbound
    assert:
      a resource without a configure binding is refused as such:
        when: $step.unbound.mhs_code = 'MHS.RESOURCE.NOT_WRITABLE'
        that: $unbound.data.details.reason = 'configure_unbound'
  - { read: $probe, as: after }
  # Where these are implemented, they are refused.
  - { call: mhs.restore, to: $probe, params: { snapshot: {} }, refusable: true, may_fail_with: [MHS.*], as: restore }
  - permit: { to: $probe, input: $probe.input, resource: mhs_conformance_absent, approvals: [] }
    may_fail_with: [MHS.*]
    as: permit
    assert:
      a missing restore or permit is marked as unsupported:
        none: >-
          $append($restore, $permit)[(data.mhs_code ?? null) = 'MHS.PROTOCOL.METHOD_NOT_FOUND' and (data.details.supported ?? null) != false]
      neither is answered with a stub: >-
        ($step.restore.outcome = 'error' or $exists($restore.status)) and ($step.permit.outcome = 'error' or $exists($permit.permit_id))
      nor with an internal error:
        none: $list([$step.restore.mhs_code, $step.permit.mhs_code])[$ != null and $startsWith($, 'MHS.INTERNAL.')]

assertions:
  the device does not move: $after.revision = $before.revision
  # The probe may ask for the state that the device is in, and then no revision moves.
  the driver is not called:
    when: $exists($step.named.bridge_calls)
    none: $append($step.named.bridge_calls, $step.unbound.bridge_calls ?? [])

detail: "no write reached {{ $probe.capability_id }}"

catches:
  a write may name any class:
    subject: conveyor
    fails: mhs.resource.write is refused with MHS.RESOURCE.NOT_WRITABLE or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.resource.write
        when: $exists($request.params.capability_id)
        request: { method: mhs.command, params.input: $request.params.patch }
  the patch goes to whatever class the resource has:
    subject: conveyor
    fails: mhs.resource.write is refused with MHS.RESOURCE.NOT_WRITABLE or MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.resource.write
        when: $not($exists($request.params.capability_id))
        request: { method: mhs.command, params.capability_id: cap.world.step.v1, params.input: $request.params.patch }
  the refusal gives no reason:
    subject: conveyor
    fails: the refusal gives its reason
    rules:
      - { on: mhs.resource.write, response: { error.data.details: null } }
  the patch is passed on behind the refusal:
    subject: conveyor
    fails: the device does not move
    rules: &passed_on
      - on: mhs.resource.write
        then_send:
          - method: mhs.command
            params: "$merge([$request.params, {'capability_id': 'cap.world.step.v1', 'input': $request.params.patch}])"
  the driver gets the patch before the refusal:
    subject: conveyor
    fails: the driver is not called
    rules: *passed_on
  every such refusal gives one reason:
    subject: conveyor
    fails: a resource without a configure binding is refused as such
    rules:
      - { on: mhs.resource.write, response: { error.data.details.reason: write_class_not_configure } }
  writes are missing, and not marked as unsupported:
    subject: conveyor
    fails: an endpoint without writes marks them as unsupported
    rules:
      - { on: mhs.resource.write, request: { method: mhs.absent }, response: { error.data.details: null } }
  permits are missing, and not marked as unsupported:
    subject: conveyor
    fails: a missing restore or permit is marked as unsupported
    rules:
      - { on: mhs.safety.permit, request: { method: mhs.absent }, response: { error.data.details: null } }
  a missing restore gets an empty result:
    subject: conveyor
    fails: neither is answered with a stub
    rules:
      - { on: mhs.restore, reply: { jsonrpc: "2.0", id: $request.id, result: {} } }
  the handler of permits raises that it is not implemented:
    subject: conveyor
    fails: nor with an internal error
    rules:
      - { on: mhs.safety.permit, response: { error.code: -32603, error.data.mhs_code: MHS.INTERNAL.ERROR } }
