# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: endpoint_time
name: the time by the endpoint's own clock, in milliseconds
takes: []

steps:
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: [$hello.mhs_version], features: [] }
    as: greeting

gives: $toMillis($greeting.time.now ?? $clock())
