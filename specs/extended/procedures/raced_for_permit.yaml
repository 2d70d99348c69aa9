# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: raced_for_permit
name: of two commands that present one permit at once, one runs, and the other is refused for the permit
takes: [gated]

steps:
  - { use: permitted, with: { command: { to: $gated, input: $gated.input } }, as: allowed }
  - { start: { command: $allowed }, as: racing }
  - { command: $allowed, as: second }
  - await: $racing
    as: first
    assert:
      at most one of the two gets through: $value('rejected') in [$first.status, $second.status]
  - { use: device_was_able, with: { receipt: $first } }
  - { use: device_was_able, with: { receipt: $second } }
  # The permit is checked before the lock is taken (CORE-060), so the loser may meet the lock instead.
  - let: { codes: "$value([$step.first.mhs_code, $step.second.mhs_code])" }
    assert:
      one, and only one, is refused for the permit or the lock: $count($codes[$ in ['MHS.SAFETY.PERMIT_INVALID', 'MHS.DEVICE.BUSY']]) = 1
  - for_each: $value([$first, $second])[status in ['accepted', 'running']]
    may_be_empty: true
    each: running
    steps:
      - { use: ended, with: { of: $gated, operation_id: $running.operation_id } }
  - if: $value('MHS.DEVICE.BUSY') in $codes
    then:
      - { command: $allowed, as: third }
      - assert:
          with the device free again, the permit is refused as spent: $step.third.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
