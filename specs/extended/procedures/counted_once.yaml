# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: counted_once
name: the refusal of a draw on a spent budget counts no more than the run's commands can have drawn
takes: [draw, budget]

steps:
  - let:
      class: $draw.to.capability_id
      commands: >-
        $count($run.receipts[capability_id = $class and status = 'completed'])
        + $count($run.journal[capability_id = $class and $not(outcome in ['completed', 'rejected', 'error'])])
      most: >-
        $max($list($bindings[capability_id = $class].(
          $rule := $lookup(limits, $budget.path) ?? {}; $max([$rule.max ?? $budget.max, -($rule.min ?? 0)])
        )))
  - command: $draw
    refusable: true
    as: refusal
    assert:
      # The refused draw may be counted with them.
      it counts no draw twice: $round($refusal.error.details.used - ($commands + 1) * $most, 6) <= 0
