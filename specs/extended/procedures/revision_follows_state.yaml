# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: revision_follows_state
name: the command completes, and the revision advances by one if the state changed, else not at all
takes: [command]

steps:
  - { use: state_at_rest, with: { of: $command.to }, as: before }
  - { use: completed, with: { command: $command }, as: receipt }
  # A device that goes on moving after its receipt, as a heater does, shows nothing about the command.
  - { use: state_at_rest, with: { of: $command.to }, as: after }
  - let: { changed: $after.resource_hashes != $before.resource_hashes }
    assert:
      a change of state advances the revision by exactly one:
        when: $changed
        that: $after.revision = $before.revision + 1
      without a change of state the revision stays:
        when: $not($changed)
        that: $after.revision = $before.revision
      the receipt reports both revisions: >-
        $receipt.state_revision_before = $before.revision and $receipt.state_revision_after = $after.revision

gives: { receipt: $receipt, changed: $changed }
