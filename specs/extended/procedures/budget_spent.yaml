# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: budget_spent
name: >-
  in a new session, draws the most that one command may until the budget must refuse, in both directions where the
  limits allow; gives the refused command
takes: [binding, budget]

steps:
  - let:
      rule: $lookup($binding.limits, $budget.path) ?? {}
      amount: $min([$rule.max ?? $budget.max, $budget.max])
      back: "$amount + ($rule.min ?? 0) <= 0 ? -$amount : $amount"
  - needs:
      a budget that a hundred commands use up: $amount > 0 and $budget.max / $amount < 100
  - { open_session: $binding, as: session }
  - let:
      draw: { to: $binding, input: "$set($binding.input, $budget.path, $amount)", session_id: $session.session_id }
      # With the harness, the last draw is left to a race.
      turns: "$floor($round($budget.max / $amount, 6)) - ($run.in_process ? 1 : 0)"
  - for_each: $value([1..$turns])
    may_be_empty: true
    each: turn
    steps:
      - command: "$set($draw, 'input.' & $budget.path, $turn % 2 = 1 ? $back : $amount)"
        as: drawn
      - needs:
          a device that carries out what is within its budget:
            that: $drawn.status = 'completed' or $step.drawn.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
            remedy: give {{ $binding.capability_id }} an input in --fixtures that it can repeat
    gives: "$drawn.status = 'completed' ? $amount : 0"
    as: amounts
  - { when: $run.in_process, use: raced_for_budget, with: { draw: $draw }, as: won }
  - let: { total: "$sum($append([($won ?? false) ? $amount : 0], $amounts))" }
  - needs:
      a budget that was not used up already:
        that: $total > 0
        remedy: run against an endpoint that has just been started
  - use: refused
    with: { command: $draw, codes: [MHS.SAFETY.CUMULATIVE_LIMIT] }
    as: refusal
    assert:
      the refusal gives the limit: $refusal.error.details.limit = $budget.max
      it counts all that was drawn, in either direction: $round($refusal.error.details.used - $total, 6) >= 0
      it refuses only what does not fit: $round($refusal.error.details.used + $amount - $budget.max, 6) >= 0
      it names the window: $budget.per in $list($leaves($refusal.error.details).value)

gives: $draw
