# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: state_at_rest
name: the state of a binding's device, as device_state gives it; skips the test if it changes by itself
takes: [of]

steps:
  - { use: device_state, with: { of: $of }, as: earlier }
  - { use: device_state, with: { of: $of }, as: state }
  - needs:
      a device whose state holds still between commands:
        that: $not($state.moves) and $state.resource_hashes = $earlier.resource_hashes
        remedy: list the fields of {{ $of.device_id }} that change by themselves under hash_exclusions

gives: $state
