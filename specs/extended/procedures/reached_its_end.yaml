# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: reached_its_end
name: skips the test if a long-running command was answered before its end, or found the device busy with an earlier one
takes: [to, receipt]

steps:
  - needs:
      a command that ends before it is answered:
        that: >-
          $not($to.long_running and ($receipt.status in ['accepted', 'running'] or ($receipt.error.mhs_code ?? null) = 'MHS.DEVICE.BUSY'))
        remedy: give {{ $to.capability_id }} a quicker valid input in --fixtures
