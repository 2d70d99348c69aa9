# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: unhindered
name: nothing but a wrong revision keeps the command from running; gives that refusal
takes: [command]

steps:
  - { use: stale, with: { command: $command }, as: harmless }
  - { command: $harmless, refusable: true, as: receipt }
  - needs:
      an endpoint that gets as far as the check:
        that: $not($command.to.hardware) or $step.receipt.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED'
        remedy: arm the device
  - assert:
      the command passes every check before that of the revision: $step.receipt.mhs_code = 'MHS.CONFLICT.REVISION'

gives: $receipt
