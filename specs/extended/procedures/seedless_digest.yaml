# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: seedless_digest
name: gives a digest of a simulation's state, leaving out the fields that name its seed
takes: [of]

steps:
  - { call: mhs.snapshot, to: $of, as: snapshot }
  - let:
      states: $snapshot.state ?? $snapshot.snapshot
      # What is not hashed, such as the time of day, may differ whatever the seed.
      compared: $list($keys($states).$hashed($lookup($states, $), $of.device, $))

# A state that merely notes its seed has not drawn on it.
gives: $digest($list($leaves($compared)[$not($endsWith(path, 'seed'))]))
