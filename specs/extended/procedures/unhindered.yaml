# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: unhindered
name: nothing but a wrong revision keeps the command from running; gives that refusal
takes: [command]

steps:
  - { use: stale, with: { command: $command }, as: harmless }
  - { command: $harmless, refusable: true, as: receipt }
  - { use: device_was_able, with: { receipt: $receipt } }
  - assert:
      the command passes every check before that of the revision: $step.receipt.mhs_code = 'MHS.CONFLICT.REVISION'

gives: $receipt
