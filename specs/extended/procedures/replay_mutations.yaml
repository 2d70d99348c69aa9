# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: replay_mutations
name: asks a replay device for a command, a write and a restore; gives the `outcome`, `code` and the driver `calls` of each
takes: [of]

steps:
  - { call: mhs.snapshot, to: $of, as: snapshot }
  - for_each:
      - { method: mhs.command, params: { capability_id: $of.capability_id, resource: $of.resource, input: "$of.input ?? {}" } }
      - { method: mhs.resource.write, params: { resource_id: $of.resource, patch: { mhs_conformance: true } } }
      - { method: mhs.restore, params: { snapshot: $snapshot } }
    each: mutation
    steps:
      - { call: $mutation.method, to: $of, params: $mutation.params, may_fail_with: [MHS.*], as: answer }
    gives: { method: $mutation.method, outcome: $step.answer.outcome, code: $step.answer.mhs_code, calls?: $step.answer.bridge_calls }
    as: attempts

gives: $attempts
