# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stale
name: >-
  the command, expecting a revision that its device has not reached; that is checked last (CORE-060), so it meets
  every other check and still moves nothing
takes: [command]

steps:
  - { read: $command.to, as: reading }

gives: $set($command, 'expected_revision', $reading.revision + 1000)
