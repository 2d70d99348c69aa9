# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: grown_log
name: adds three refusals to the log, unless it is that of a recording, and gives its export
takes: []

steps:
  - when: $primary.mode != 'replay'
    for_each: [1, 2, 3]
    each: turn
    steps:
      - { use: turned_down, with: { command: { to: $primary } } }
  - { use: exported, as: bundle }

gives: $bundle
