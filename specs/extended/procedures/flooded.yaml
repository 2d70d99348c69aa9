# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: flooded
name: as `caused`, but in batches, for hundreds of commands
takes: [cause, times]

steps:
  - let:
      first: $cause.input ?? {}
      inputs: [$first, "$exists($cause.input) ? $cause.to.alternate ?? $first : $first"]
  - for_each: $list([0..$times - 1])
    each: turn
    steps:
      - prepare: mhs.command
        to: $cause.to
        params:
          session_id: $cause.session_id
          capability_id: $cause.capability_id ?? $cause.to.capability_id
          resource: $cause.to.resource
          command_id: $ulid()
          input: $inputs[$turn % 2]
        as: request
    gives: $request
    as: requests
  - { use: batched, with: { requests: $requests } }
