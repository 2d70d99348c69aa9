# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-047
name: a restart refills no rolling budget
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-047]
required: false

steps:
  - { use: plain_bindings, as: plain }
  - pick: $plain[$count($list(cumulative[per != 'session' and $not($contains(path, '*'))])) > 0]
    as: binding
    needs: a binding with a rolling budget
  - use: keeping_state
  - use: budget_spent
    with: { binding: $binding, budget: "$binding.cumulative[per != 'session' and $not($contains(path, '*'))][0]" }
    as: draw
  - { use: restarted, with: { of: $binding, killed: true } }
  - { command: { to: $binding, input: $draw.input }, refusable: true, as: receipt }

assertions:
  the budget is still spent: $step.receipt.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'

detail: the budget of {{ $binding.capability_id }} was still spent after a kill
mhs_code: MHS.SAFETY.CUMULATIVE_LIMIT

catches:
  draws are saved only on a clean exit:
    subject: bench
    forgets: when killed
    fails: the budget is still spent
