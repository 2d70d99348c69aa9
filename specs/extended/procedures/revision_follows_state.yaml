# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: revision_follows_state
name: the command completes, and the revision advances by one if the state changed, else not at all
takes: [command]

steps:
  - { use: state_at_rest, with: { of: $command.to }, as: before }
  - { use: completed, with: { command: $command }, as: receipt }
  # A device that goes on moving after its receipt, as a heater does, shows nothing about the command.
  - { use: state_at_rest, with: { of: $command.to }, as: after }
  - let:
      changed: $after.resource_hashes != $before.resource_hashes
      advance: $after.revision - $before.revision
      # Any other device may change after its receipt, or change and change back; then only the receipt says what the endpoint saw.
      certain: >-
        $command.to.stands_still or ($receipt.state_hash_after ?? null) = $after.device_hash
        or (($receipt.state_hash_after ?? null) = $after.resource_hash
          and ($after.resource_hash != $before.resource_hash or $count($after.resource_hashes) = 1))
    assert:
      the revision advances by one at most: $advance in [0, 1]
      a change of state advances the revision:
        when: $changed and $certain
        that: $advance > 0
      # The class of a world's reset says that it always advances the revision.
      without a change of state the revision stays:
        when: $not($changed) and $certain and $command.to.capability_id != 'cap.world.reset.v1'
        that: $advance = 0
      a change that is read just after the receipt has advanced it too:
        when: $changed and $not($certain)
        that: $advance > 0
        else: warn
      nor has it advanced where no change is read:
        when: $not($changed or $certain) and $command.to.capability_id != 'cap.world.reset.v1'
        that: $advance = 0
        else: warn
      the receipt reports both revisions: >-
        $receipt.state_revision_before = $before.revision and $receipt.state_revision_after = $after.revision

gives: { receipt: $receipt, changed: $changed }
