# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: hash_sequence
name: sends the seed, if any, then the probe's input and its alternate; gives the two state hashes
takes: [seeders]

steps:
  - for_each: $seeders
    may_be_empty: true
    each: seeder
    steps:
      - { use: carried_out, with: { command: { to: $seeder, input: { seed: 42 } } } }
  - for_each: [$probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - { use: carried_out, with: { command: { to: $probe, input: $input } }, as: receipt }
      - { read: $probe, as: reading, when: $not($exists($receipt.state_hash_after)) }
    gives: $receipt.state_hash_after ?? $reading.state_hash
    as: hashes

gives: $hashes
