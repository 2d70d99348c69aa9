# yaml-language-server: $schema=../../schemas/spec.schema.json
id: OP-009
name: a receipt has the hash of the state after its command, and one that changed nothing keeps the revision
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-009]
required: false

steps:
  - use: usable_probe
  - for_each: [$probe.input, $probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - { use: state_at_rest, with: { of: $probe }, as: before }
      - { use: completed, with: { command: { to: $probe, input: $input } }, as: receipt }
      - { use: state_at_rest, with: { of: $probe }, as: after }
      - let:
          hash: $receipt.state_hash_after ?? null
          # A device that does not stand still may change after its receipt, so there the endpoint must have seen the change too.
          changed: $after.resource_hashes != $before.resource_hashes and ($probe.stands_still or $after.revision != $before.revision)
          same: $after.resource_hashes = $before.resource_hashes
          unchanged: >-
            $same and ($probe.stands_still or $hash = $before.device_hash or [$hash] = $before.resource_hashes)
          # The class of a world's reset says that it always advances the revision.
          idle: $unchanged and $probe.capability_id != 'cap.world.reset.v1'
          # Where neither we nor the endpoint saw a change, there is only one state to hash.
          settled: $probe.stands_still or ($same and $after.revision = $before.revision)
        assert:
          the receipt has the hash of the device, or of the resource, as it is afterwards:
            when: $settled and ($changed or $hash != null)
            that: $hash in [$after.device_hash, $after.resource_hash]
          after a change it has a hash, and not one from before:
            when: $changed
            that: >-
              $isDigest($hash) and $hash != $before.device_hash
              and ($hash != $before.resource_hash or $after.resource_hash = $before.resource_hash)
          so has that of a device which might have moved on since:
            when: $not($settled) and $hash != null
            that: $hash in [$after.device_hash, $after.resource_hash]
            else: warn
          a command that changed nothing keeps the revision, and has an output:
            when: $idle
            that: $receipt.state_revision_after = $receipt.state_revision_before and ($receipt.output ?? null) != null
    gives: { changed: $changed, idle: $idle }
    as: rounds

  # A probe such as a step changes something every time, so a few other bindings of a simulator are sent one input twice.
  - let:
      seen_idle: $any($list($rounds.idle))
      others: >-
        $list($bindings[
          mode = 'simulated' and stands_still and eligible and runnable and operator_required = [] and cumulative = []
          and $not(long_running or capability_id = $probe.capability_id or $startsWith(capability_id, 'cap.world.'))
        ])
  - for_each: "$seen_idle ? [] : $list($filter($others, function($one, $index) { $index < 3 }))"
    may_be_empty: true
    each: other
    label: "{{ $other.capability_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $other } }
      - { command: { to: $other, input: $other.input }, as: first }
      - { use: device_state, with: { of: $other }, as: once }
      - { command: { to: $other, input: $other.input }, as: again }
      - { use: device_state, with: { of: $other }, as: twice }
      - let:
          idle: $first.status = 'completed' and $again.status = 'completed' and $twice.resource_hashes = $once.resource_hashes
        assert:
          a repeat that changed nothing keeps the revision, and has an output:
            when: $idle
            that: $again.state_revision_after = $again.state_revision_before and ($again.output ?? null) != null
    gives: $idle
    as: idle_repeats
  - when: $not($seen_idle or $any($idle_repeats))
    note: no command was seen to change nothing
  - needs:
      a command that changes the state:
        that: $any($list($rounds.changed))
        remedy: give {{ $probe.capability_id }} an alternate input in --fixtures

detail: three receipts matched the state that was read after them

catches:
  the state is hashed before the command has had its effect:
    subject: conveyor
    fails: the receipt has the hash of the device, or of the resource, as it is afterwards
    rules:
      - on: mhs.command
        send: [{ method: mhs.snapshot, params: $request.params }]
        response: { result.state_hash_after: "$sent[0].result.state_hash" }
  hardware reports the hash that the resource had before the command:
    subject:
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hardware, fidelity: null }
      fixtures: { capabilities: { cap.world.step.v1: { valid: { ticks: 1 } } } }
    fails: after a change it has a hash, and not one from before
    rules:
      - on: mhs.command
        send: [{ method: mhs.resource.read, params: "$set($request.params, 'resource_id', $request.params.resource)" }]
        response: { result.state_hash_after: "$sent[0].result.state_hash" }
  the hash is left out:
    subject: conveyor
    fails: the receipt has the hash of the device, or of the resource, as it is afterwards
    rules:
      - on: mhs.command
        response: { result.state_hash_after: null }
  a command that changes nothing advances the revision:
    subject: { reference: bench, device: 0 }
    fails: a command that changed nothing keeps the revision, and has an output
    # The endpoint advances the revision for every safe-state action.
    really: { safety.safe_state.achieved_by: [cap.motion.stop.v1, cap.actuation.gpio.v1] }
  every command advances the revision, and the probe is a step:
    subject: conveyor
    fails: a repeat that changed nothing keeps the revision, and has an output
    rules:
      - when: $request.method = 'mhs.command' and $response.result.state_revision_after = $response.result.state_revision_before
        response: { result.state_revision_after: $response.result.state_revision_before + 1 }
  a simulator in real time hashes the output:
    subject: &paced { reference: bench, device: 0, manifest: { fidelity.realtime_factor: 1 } }
    fails: the receipt has the hash of the device, or of the resource, as it is afterwards
    rules:
      - { on: mhs.command, response: { result.state_hash_after: $digest($response.result.output) } }
  it does so only after a change:
    subject: *paced
    fails: so has that of a device which might have moved on since
    rules:
      - when: $response.result.state_revision_after > $response.result.state_revision_before
        response: { result.state_hash_after: $digest($response.result.output) }
