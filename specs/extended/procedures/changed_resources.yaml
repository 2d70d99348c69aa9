# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: changed_resources
name: sends the probe this many times through a session; gives those of the resources that it changed, and skips if none
takes: [through, resources, times]

steps:
  - for_each: $resources
    each: resource
    steps: [{ read: { to: $probe, session_id: $through, resource_id: $resource }, as: before }]
    gives: { id: $resource, hash: $before.state_hash }
    as: earlier
  - { use: caused, with: { cause: { to: $probe, session_id: $through, input: $probe.input }, times: $times } }
  - for_each: $earlier
    each: resource
    steps: [{ read: { to: $probe, session_id: $through, resource_id: $resource.id }, as: after }]
    gives: { id: $resource.id, differs: $after.state_hash != $resource.hash }
    as: later
  - needs:
      a probe that changes the state:
        that: $any($later.differs)
        remedy: start from a state in which the probe can run

gives: $list($later[differs].id)
