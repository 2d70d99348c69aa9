# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stale
name: >-
  the command, expecting a revision that its device has not reached; that is checked last (CORE-060), so it meets
  every other check and still moves nothing
takes: [command]

steps:
  # A stop may drop the link to its device until the reset (CORE-087).
  - { read: $command.to, may_fail_with: [MHS.DEVICE.OFFLINE, MHS.DEVICE.NOT_READY], as: reading }

gives: >-
  $set($command, 'expected_revision', $step.reading.outcome = 'error' ? 1000000000 : $reading.revision + 1000)
