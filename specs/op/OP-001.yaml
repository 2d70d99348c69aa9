# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-001
name: a valid command gets a receipt, and only a change of state advances the revision
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-001]
required:
  there is a probe, or hardware that may not be actuated binds a write or invoke, or a read command can be sent: >-
    $exists($probe)
    or ($run.gate_shut ? $exists($bindings[hardware and actuates]) : $exists($reads[$exists(input)]))

let:
  reads: >-
    $list($bindings[verb = 'read' and mode != 'replay' and $not(gated or hook)]^(
      device_id = $primary.device_id ? 0 : 1, catalogued ? 0 : 1, deprecated ? 1 : 0, capability_id
    ))
  sendable: $list($reads[runnable])

needs:
  a probe, or a read command: $exists($probe) or $reads != []
  a read command that can be sent:
    that: $exists($probe) or $sendable != []
    remedy: "{{ $reads[0].why_not_runnable }}"

steps:
  - if: $exists($probe)
    then:
      - use: usable_probe
      - { use: device_state, with: { of: $probe }, as: before }
      - { use: carried_out, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
      - use: device_state
        with: { of: $probe }
        as: after
        assert:
          the receipt has an input digest: $isDigest($receipt.input_digest)
          its revision is an integer, no lower than before: >-
            $isInteger($receipt.state_revision_after) and $receipt.state_revision_after >= $before.revision
          # Hardware goes on changing after the receipt, as when a heater warms up.
          its state hash is that of the resource, or of the device:
            when: ($receipt.state_hash_after ?? null) != null and $not($probe.hardware or $after.moves)
            that: $receipt.state_hash_after in [$after.resource_hash, $after.device_hash]
          # A field that moves by itself may or may not have moved during the command (CORE-095).
          the revision grows exactly when the state changes: >-
            $after.steady_hashes != $before.steady_hashes
            ? $after.revision > $before.revision
            : $after.moves or $after.revision <= $before.revision
      - note: "{{ $probe.capability_id }} ({{ $probe.input_source }}) took revision {{ $before.revision }} to {{ $after.revision }}"

  - for_each: $sendable
    may_be_empty: true
    each: reader
    label: "{{ $reader.capability_id }}"
    steps:
      - { read: $reader, as: before }
      - { command: { to: $reader, input: $reader.input }, may_fail_with: [MHS.*], as: receipt }
      - read: $reader
        as: after
        assert:
          a read command leaves the revision alone: >-
            $after.revision = $before.revision
            and ($receipt.state_revision_after ?? $before.revision) = $before.revision
          with no probe, the first read command completes:
            when: $not($exists($probe)) and $reader.position = $sendable[0].position and $reader.device_id = $sendable[0].device_id
            that: $step.receipt.outcome = 'completed'
  - when: $exists($reads[$not(runnable)])
    note: "not sent, for want of a valid input in --fixtures: {{ $reads[$not(runnable)].capability_id }}"

detail: "{{ $count($sendable) }} read command(s) kept the revision"

catches:
  the revision stands still while the state changes:
    subject: conveyor
    fails: the revision grows exactly when the state changes
    rules:
      - on: mhs.resource.read
        response: { result.revision: 0 }
  the receipt's hash is made up:
    subject: conveyor
    fails: its state hash is that of the resource, or of the device
    rules:
      - on: mhs.command
        response: { result.state_hash_after: $digest('something else') }
  a read command steps the world:
    subject: conveyor
    fails: a read command leaves the revision alone
    rules:
      - when: $request.params.capability_id = 'cap.world.state.v1'
        request: { params.capability_id: cap.world.step.v1, params.input: { ticks: 1 } }
  a valid command is refused:
    subject: conveyor
    fails: the command is carried out
    rules:
      - on: mhs.command
        request: { params.expected_revision: 99 }
  the command is accepted and then fails:
    subject: conveyor
    fails: it does not fail later
    rules:
      - on: mhs.command
        response: { result.status: running }
      - on: mhs.operations.get
        response: { result.status: failed }
  the input digest is no digest:
    subject: conveyor
    fails: the receipt has an input digest
    rules:
      - on: mhs.command
        response: { result.input_digest: ticks }
  the receipt's revision goes back:
    subject: conveyor
    fails: its revision is an integer, no lower than before
    rules:
      - on: mhs.command
        response: { result.state_revision_after: -1 }
  with all else gated, the read command fails:
    subject:
      reference: conveyor
      manifest:
        safety.requires_permit: [cap.actuation.*, cap.world.step.v1, cap.world.snapshot.v1, x-cap.*]
    fails: with no probe, the first read command completes
    rules:
      - on: mhs.command
        response: { result.status: failed }
