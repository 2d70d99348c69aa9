# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: latch_refuses
name: a latched device refuses the command with one of these codes, before any effect
takes: [command, codes]

steps:
  # A terminal stop may close the instrument, which then answers no read (SAFE-048).
  - when: $exists($command.to.device.safety.estop.terminal)
    read: $command.to
    may_fail_with: [MHS.DEVICE.NOT_READY]
    as: reading
  - if: $exists($reading) and $step.reading.outcome = 'error'
    then:
      - command: $command
        refusable: true
        as: receipt
        assert:
          the receipt is a refusal: $receipt.status = 'rejected'
          it gives the right reason: $step.receipt.mhs_code in $codes
          the driver is not called:
            when: $run.in_process
            that: $step.receipt.bridge_calls = []
    else:
      - { use: refused, with: { command: $command, codes: $codes } }
