# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: free_again
name: as `unhindered`, once the safe-state actions that may still hold the device have had time to end
takes: [command]

steps:
  - { use: stale, with: { command: $command }, as: harmless }
  - { command: $harmless, refusable: true, as: attempt }
  - when: $step.attempt.mhs_code in ['MHS.DEVICE.BUSY', 'MHS.CONFLICT.LEASE_CONFLICT']
    wait: 2000
  - { use: unhindered, with: { command: $command } }
