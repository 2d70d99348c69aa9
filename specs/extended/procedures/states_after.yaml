# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: states_after
name: sends a simulated binding each input in turn, and then restores its device; gives the hash of the device after each
takes: [to, inputs]

steps:
  - { call: mhs.snapshot, to: $to, as: snapshot }
  - for_each: $inputs
    each: input
    steps:
      - { use: permitted, with: { command: { to: $to, input: $input } }, as: allowed }
      - { use: completed, with: { command: $allowed } }
      - { use: device_state, with: { of: $to }, as: state }
    gives: $state.device_hash
    as: hashes
  - { use: restored_to, with: { of: $to, snapshot: $snapshot } }

gives: $hashes
