# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-008
name: reads, subscriptions, status, evidence, sessions and rejections leave the revision alone
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [OP-008, CORE-095, CORE-021]
required: false

let:
  reader?: $bindings[device_id = $primary.device_id and catalogued and verb = 'read' and runnable and $not(gated)][0]

needs:
  an endpoint that nothing else is commanding:
    that: $run.disturbance = null
    remedy: "{{ $run.disturbance.reason }}: {{ $run.disturbance.remedy }}"

steps:
  - { read: $primary, as: before }
  - { open_session: $primary, may_fail_with: [MHS.LIMIT.*], as: session }
  - needs:
      room for a further session: $step.session.outcome != 'error'
  # Whatever these are answered with, the revision has to stay.
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: state, device_id: $primary.device_id }] }
    may_fail_with: [MHS.*]
    as: subscription
  - { when: $exists($reader), command: { to: $reader, input: $reader.input }, may_fail_with: [MHS.*], as: measured }
  - { use: turned_down, with: { command: { to: $primary } } }
  - { call: mhs.evidence.export, may_fail_with: [MHS.*], as: bundle }
  - read: $primary
    as: midway
    assert:
      a session, a subscription, a read command, a rejection and an export keep the revision: $midway.revision = $before.revision
  - for_each:
      - { method: mhs.session.heartbeat, params: { session_id: $session.session_id } }
      - { method: mhs.resource.read, params: { resource_id: $primary.resource } }
      - { method: mhs.devices.get, params: {} }
      - { method: mhs.safety.status, params: {} }
      - { method: mhs.unsubscribe, params: { session_id: $session.session_id, subscription_id: $subscription.subscription_id ?? 'sub_0' } }
      - { method: mhs.operations.list, params: {} }
      - { method: mhs.operations.get, params: { operation_id: $measured.operation_id ?? ('op_' & $ulid()) } }
      - { method: mhs.evidence.verify, params: { bundle: "$set($bundle, 'receipts', $list(($bundle.receipts ?? [])[0]))" } }
      - { method: mhs.session.close, params: { session_id: $session.session_id } }
    each: asked
    label: "{{ $asked.method }}"
    steps:
      - call: $asked.method
        to: $primary
        params: $asked.params
        may_fail_with: [MHS.*]
      - read: $primary
        as: after
        assert:
          the revision stays: $after.revision = $before.revision

detail: "the device stayed at revision {{ $before.revision }}"

catches:
  closing an idle session stops the device:
    subject: conveyor
    fails: the revision stays
    rules:
      - on: mhs.session.close
        send:
          - method: mhs.command
            params: { session_id: $request.params.session_id, capability_id: cap.motion.stop.v1, input: {}, command_id: $ulid(), deadline_ms: 1000 }
  asking for the status lets the simulation tick:
    subject: conveyor
    fails: the revision stays
    rules:
      - on: mhs.safety.status
        then_send:
          - method: mhs.command
            params: "$merge([$request.params, {'capability_id': 'cap.world.step.v1', 'input': {'ticks': 1}, 'command_id': $ulid()}])"
  a rejection stops the device:
    subject: conveyor
    fails: a session, a subscription, a read command, a rejection and an export keep the revision
    rules:
      - when: $response.result.status = 'rejected'
        then_send:
          - method: mhs.command
            params: "$merge([$request.params, {'capability_id': 'cap.motion.stop.v1', 'command_id': $ulid()}])"
  looking an operation up counts as a command:
    subject: conveyor
    fails: the revision stays
    rules:
      - on: mhs.operations.get
        when: $exists($response.result)
        then_send:
          - method: mhs.command
            params: { session_id: $request.params.session_id, capability_id: cap.motion.stop.v1, input: {}, command_id: $ulid(), deadline_ms: 1000 }
