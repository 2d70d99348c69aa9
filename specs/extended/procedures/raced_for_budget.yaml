# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: raced_for_budget
name: of two draws at once on a budget that has room for one, at most one gets through; gives whether one did
takes: [draw]

steps:
  # The first is held where it has passed the check, and has had no effect yet.
  - inject: { fault: delay, to: $draw.to, ms: 20, may_not_fire: true }
    steps:
      - { start: { command: $draw, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT] }, as: racing }
      - { command: $draw, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT], as: second }
      - { await: $racing, as: first }
  - let:
      completed: $count($value([$first, $second])[(status ?? null) = 'completed'])
    assert:
      at most one of two draws at once gets what is left: $completed <= 1
  - needs:
      a device that carries out what is within its budget:
        that: $completed = 1 or $distinct([$step.first.mhs_code, $step.second.mhs_code]) = ['MHS.SAFETY.CUMULATIVE_LIMIT']
        remedy: give {{ $draw.to.capability_id }} an input in --fixtures that it can repeat

gives: $completed = 1
