# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-093
name: a command, write, lookup, cancel and restore each answer with a bare receipt
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-093]
required: false

let:
  writable?: $bindings[capability_id = 'cap.device.configure.v1' and runnable and mode = 'simulated' and $not(gated)][0]
  restorable?: $bindings[mode = 'simulated' and (device.fidelity.snapshot_restore ?? false)][0]
  slow?: >-
    $bindings[long_running and cancellable and actuates and runnable and mode = 'simulated' and $not(gated or stop or safe_state)][0]

steps:
  - use: usable_probe
  - { use: permitted, with: { command: { to: $probe, input: $probe.input } }, as: allowed }
  - { command: $allowed, as: receipt }
  - { use: bare_receipt, with: { result: $receipt, classes: [$probe.capability_id] } }
  - { use: device_was_able, with: { receipt: $receipt } }
  - if: ($receipt.operation_id ?? null) != null
    then:
      - { use: ended, with: { of: $probe, operation_id: $receipt.operation_id }, as: found }
      - { use: bare_receipt, with: { result: $found, classes: [$probe.capability_id] } }
      - { call: mhs.operations.cancel, to: $probe, params: { operation_id: $receipt.operation_id }, as: cancel }
      - use: bare_receipt
        with: { result: $cancel, classes: [$probe.capability_id, cap.internal.operation_cancel.v1] }
  # An operation under way has no stored receipt, so its answers are built elsewhere.
  - { when: $exists($slow), command: { to: $slow, input: $slow.input, deadline_ms: 20 }, as: begun }
  - if: ($begun.status ?? null) in ['accepted', 'running'] and $exists($begun.operation_id)
    then:
      - finally:
          - { call: mhs.operations.cancel, to: $slow, params: { operation_id: $begun.operation_id }, may_fail_with: [MHS.*] }
      - { call: mhs.operations.get, to: $slow, params: { operation_id: $begun.operation_id }, as: live }
      - { call: mhs.operations.cancel, to: $slow, params: { operation_id: $begun.operation_id }, as: halted }
      - { use: ended, with: { of: $slow, operation_id: $begun.operation_id } }
      - { use: bare_receipt, with: { result: $begun, classes: [$slow.capability_id] } }
      - { use: bare_receipt, with: { result: $live, classes: [$slow.capability_id] } }
      - use: bare_receipt
        with: { result: $halted, classes: [$slow.capability_id, cap.internal.operation_cancel.v1] }
  - if: $exists($writable)
    then:
      - call: mhs.resource.write
        to: $writable
        params: { resource_id: $writable.resource, patch: $writable.input }
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: write
      - { use: bare_receipt, with: { result: $write, classes: [cap.device.configure.v1] }, when: $step.write.outcome != 'error' }
  - if: $exists($restorable)
    then:
      - { call: mhs.snapshot, to: $restorable, as: snapshot }
      - { call: mhs.restore, to: $restorable, params: { snapshot: $snapshot }, as: restore }
      - { use: bare_receipt, with: { result: $restore, classes: [cap.internal.restore.v1] } }

detail: each result was a valid receipt

catches:
  a cancel's receipt is wrapped:
    subject: conveyor
    fails: the result is itself a valid receipt
    rules:
      - { on: mhs.operations.cancel, response: { result: { receipt: $response.result } } }
  a write is receipted under a class of its own:
    subject: bench
    fails: it names the right class
    rules:
      - { on: mhs.resource.write, response: { result.capability_id: cap.internal.write.v1 } }
  a running operation is looked up as a bare status:
    subject: bench
    fails: the result is itself a valid receipt
    rules:
      - on: mhs.operations.get
        when: $response.result.status in ['accepted', 'running']
        response: { result: { operation_id: $response.result.operation_id, status: running } }
