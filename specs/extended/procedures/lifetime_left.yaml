# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: lifetime_left
name: the milliseconds until a time, by the endpoint's own clock
takes: [until]

steps:
  - call: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: [$hello.mhs_version], features: [] }
    as: greeting

gives: $toMillis($until) - $toMillis($greeting.time.now ?? $clock())
