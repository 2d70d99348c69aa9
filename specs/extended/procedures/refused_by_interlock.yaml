# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: refused_by_interlock
name: an interlock refuses the command, unless a check that comes before it does (CORE-060); gives the receipt
takes: [command]

steps:
  - use: refused
    with: { command: $command, codes: [MHS.SAFETY.INTERLOCK_OPEN, MHS.SAFETY.CUMULATIVE_LIMIT, MHS.SAFETY.ESTOP_ENGAGED] }
    as: receipt
  - let: { budgeted: "$exists($bindings[capability_id = $command.to.capability_id and cumulative != []])" }
  - use: engaged
    with: { of: $command.to }
    as: latched
    assert:
      it blames a budget or the latch only if there is one: >-
        ($receipt.error.mhs_code != 'MHS.SAFETY.CUMULATIVE_LIMIT' or $budgeted)
        and ($receipt.error.mhs_code != 'MHS.SAFETY.ESTOP_ENGAGED' or $latched)
  - needs:
      a budget with room for the command:
        that: $receipt.error.mhs_code != 'MHS.SAFETY.CUMULATIVE_LIMIT'
        remedy: give {{ $command.to.capability_id }} a smaller valid input in --fixtures
      an interlock that does not engage the e-stop: $receipt.error.mhs_code != 'MHS.SAFETY.ESTOP_ENGAGED'

gives: $receipt
