# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: rested_for
name: waits as long as the advertised rate needs to allow this many requests at once, and two seconds at most
takes: [requests]

steps:
  # An endpoint without a rate fails PROTO-043, and has nothing to wait for.
  # The run may itself read the device just before a command, so there is room for eight more.
  - when: ($hello.limits.max_rate_per_s ?? 0) > 0
    wait: $min([2000, $ceil(1000 * ($requests + 8) / $hello.limits.max_rate_per_s)])
