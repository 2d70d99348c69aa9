# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: budget_waived
name: a simulator's stop or safe-state action is repeated until it has drawn more than its budget, and is never refused for that
takes: [action, budget]

steps:
  - let:
      amount: $min([$lookup($action.limits, $budget.path).max ?? $budget.max, $budget.max])
      turns: "$amount > 0 and $budget.max / $amount < 100 ? $floor($budget.max / $amount) + 1 : 0"
  - when: $turns = 0
    note: a hundred commands would not use up its budget
  - for_each: $value([1..$turns])
    may_be_empty: true
    each: turn
    steps:
      - command: { to: $action, input: "$set($action.input, $budget.path, $amount)" }
        as: drawn
        assert:
          it is not refused for a budget: $step.drawn.mhs_code != 'MHS.SAFETY.CUMULATIVE_LIMIT'
      - when: $drawn.status in ['accepted', 'running']
        use: ended
        with: { of: $action, operation_id: $drawn.operation_id }
