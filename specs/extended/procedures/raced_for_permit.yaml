# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: raced_for_permit
name: of two commands that present one permit at once, at most one runs, and the permit is then spent
takes: [gated]

steps:
  - { use: permitted, with: { command: { to: $gated, input: $gated.input } }, as: allowed }
  # The loser may meet the device lock, or a limit on operations, before the spent permit.
  - { start: { command: $allowed, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT] }, as: racing }
  - { command: $allowed, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT], as: second }
  - { await: $racing, as: first }
  - let: { through: "$list($value([$first, $second])[(status ?? 'rejected') != 'rejected'])" }
    assert:
      at most one of the two gets through: $count($through) <= 1
  - pick: $through
    as: winner
    needs: a device that is in a condition to take one of them
    remedy: see to the device, or give {{ $gated.capability_id }} another input in --fixtures
  - when: $winner.status in ['accepted', 'running']
    use: ended
    with: { of: $gated, operation_id: $winner.operation_id }
  - { command: $allowed, refusable: true, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT], as: third }
  - needs:
      a command that ends within five seconds: $step.third.mhs_code != 'MHS.LIMIT.OPERATION_LIMIT'
  - assert:
      with the device free again, the permit is refused as spent: $step.third.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
