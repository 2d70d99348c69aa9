# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: reset_turned_away
name: a reset is refused for this reason, before the driver, and the latch is kept; gives the receipt
takes: [of, reasons]

steps:
  - { reset: $of, as: reset }
  - use: engaged
    with: { of: $of }
    as: latched
    assert:
      the reset is refused, for the right reason: >-
        $reset.status = 'rejected' and $step.reset.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
        and ($reset.error.details.reason ?? null) in $reasons
      the latch is kept, and the driver not reset: >-
        $latched and $not('reset' in $list(($step.reset.bridge_calls ?? []).method))

gives: $reset
