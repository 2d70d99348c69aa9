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
  # Of several budgets, its own or its class's, another might refuse first.
  - pick: >-
      $plain[
        $count(cumulative) = 1 and cumulative[0].per != 'session' and $matches(cumulative[0].path, '^[A-Za-z0-9_.]+$')
        and ($one := $; $count($bindings[capability_id = $one.capability_id and $missing(cumulative, $one.cumulative) != []]) = 0)
      ]
    as: binding
    needs: a binding whose class has one budget, a rolling one on a single number
  - use: keeping_state
  # Whatever is reserved for these is released again.
  - { use: budget_given_back, with: { binding: $binding, budget: "$binding.cumulative[0]" } }
  - use: budget_spent
    with: { binding: $binding, budget: "$binding.cumulative[0]" }
    as: draw
  - { command: $draw, refusable: true, as: earlier }
  - { use: restarted, with: { of: $binding, killed: true } }
  - command: { to: $binding, input: $draw.input }
    refusable: true
    as: receipt
    assert:
      the budget is still spent: $step.receipt.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
      as much is used as before: $round($receipt.error.details.used - $earlier.error.details.used, 6) = 0
  # A journal that is compacted at a start or a clean exit may lose its draws only now.
  - { use: restarted, with: { of: $binding, killed: false } }
  - command: { to: $binding, input: $draw.input }
    refusable: true
    as: again
    assert:
      a second restart, a clean one, refills nothing either: $step.again.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'

detail: the budget of {{ $binding.capability_id }} was still spent after a kill and a clean restart
mhs_code: MHS.SAFETY.CUMULATIVE_LIMIT

catches:
  draws are saved only on a clean exit:
    subject: bench
    forgets: when killed
    fails: the budget is still spent
  the journal is compacted without its draws:
    subject: bench
    fails: a second restart, a clean one, refills nothing either
    rules:
      - on: mhs.command
        when: $count($list($history[request.method = 'mhs.session.heartbeat'])) = 2
        response: { result.status: completed, result.error: null }
  draws are saved, and their releases are not:
    subject: bench
    fails: as much is used as before
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
        response: { result.error.details.used: "$value(1000 + 100 * $count($list($history[request.method = 'mhs.session.heartbeat'])))" }
