# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: seeded_with
name: sets a seed through a binding of cap.world.seed.v1 or cap.world.reset.v1; gives the receipt
takes: [seeder, seed]

steps:
  - { use: seed_command, with: { seeder: $seeder, seed: $seed }, as: command }
  - { use: completed, with: { command: $command }, as: receipt }
  - needs:
      a device that accepts the seed: ($receipt.output.accepted ?? true) != false

gives: $receipt
