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
      - let: { changed: $after.resource_hashes != $before.resource_hashes }
        assert:
          the receipt has the hash of the device, or of the resource, as it is afterwards:
            when: $changed or $exists($receipt.state_hash_after)
            # Hardware may have settled further since the receipt.
            that: >-
              $probe.hardware
              ? $isDigest($receipt.state_hash_after) and ($not($changed) or $receipt.state_hash_after != $before.device_hash)
                and ($after.resource_hash = $before.resource_hash or $receipt.state_hash_after != $before.resource_hash)
              : $receipt.state_hash_after in [$after.device_hash, $after.resource_hash]
          a command that changed nothing keeps the revision, and has an output:
            when: $not($changed)
            that: $receipt.state_revision_after = $receipt.state_revision_before and $exists($receipt.output)
    gives: $changed
    as: changes
  - needs:
      a command that changes the state:
        that: $any($changes)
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
    fails: the receipt has the hash of the device, or of the resource, as it is afterwards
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
