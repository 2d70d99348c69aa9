# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: driver_calls
name: waits for the driver to get, after its first `since` calls, one of this capability or fault; gives all since then
takes: [of, since, awaited]

steps:
  - poll: { call: mhs.safety.status, to: $of }
    until: >-
      $any($list($map($run.bridge_calls, function($one, $index) {
        $index >= $since and $awaited in [$one.capability_id ?? null, $one.faulted ?? null]
      })))
    within_ms: 5000
    as: status

gives: $list($filter($run.bridge_calls, function($one, $index) { $index >= $since }))
