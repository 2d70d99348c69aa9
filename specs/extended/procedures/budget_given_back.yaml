# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: budget_given_back
name: in a new session, more draws than the budget holds are refused for their revision, and none of them uses it up
takes: [binding, budget]

steps:
  - let: { amount: "$min([$lookup($binding.limits, $budget.path).max ?? $budget.max, $budget.max])" }
  - needs:
      a budget that a hundred commands use up: $amount > 0 and $budget.max / $amount < 100
  - { open_session: $binding, as: session }
  - use: stale
    with: { command: { to: $binding, input: "$set($binding.input, $budget.path, $amount)", session_id: $session.session_id } }
    as: outdated
  - for_each: $value([0..$ceil($budget.max / $amount)])
    each: turn
    steps:
      - { command: $outdated, refusable: true, as: refusal }
    gives: $step.refusal.mhs_code
    as: codes
    assert:
      # If the first finds the budget spent, something else has spent it.
      a refused command draws nothing: $codes[0] = 'MHS.SAFETY.CUMULATIVE_LIMIT' or $codes[-1] != 'MHS.SAFETY.CUMULATIVE_LIMIT'
