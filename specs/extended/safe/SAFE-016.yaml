# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-016
name: a cumulative budget refuses what exceeds it, and a rolling one outlasts the session
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-016, CORE-047, CORE-060]
required: false
# It uses budgets up.
last: true

steps:
  - pick_all: >-
      $bindings[
        mode = 'simulated' and runnable and $not(gated or stop or safe_state)
        and $count(cumulative) = 1 and $matches(cumulative[0].path, '^[A-Za-z0-9_.]+$')
        and ($one := $; $count($bindings[capability_id = $one.capability_id and $missing(cumulative, $one.cumulative) != []]) = 0)
      ]
    as: budgeted
    needs: a simulated binding whose class has one budget, on a single number, and no need of a permit
  # A rolling budget stays spent for an hour or more, so it is tried only on an endpoint of the run's own.
  - pick_all: $budgeted[cumulative[0].per = 'session' or $run.in_process]
    as: affordable
    needs: an endpoint whose rolling budget may be used up
    remedy: run the driver in-process with --package or --factory
  # The bindings of a class draw on one budget, so the first of them spends it.
  - for_each: $distinct($list($affordable.capability_id)).($class := $; $affordable[capability_id = $class][0])
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - { pick: $binding.cumulative, as: budget }
      - { use: budget_given_back, with: { binding: $binding, budget: $budget } }
      - { use: budget_spent, with: { binding: $binding, budget: $budget }, as: draw }
      - { use: stale, with: { command: $draw }, as: outdated }
      - command: $outdated
        refusable: true
        as: both
        assert:
          the budget is checked before the revision: $step.both.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
      - let:
          beyond?: $limitProbes($binding).probes[path = $budget.path and kind = 'max'][0].value
          interlock?: >-
            $interlocks[
              $run.in_process and device_id = $binding.device_id and $not(device_id in $run.uninstrumented)
              and $covers(declared.required_for, $binding.capability_id)
            ][0]
      - when: $exists($beyond)
        command: $set($outdated, 'input.' & $budget.path, $beyond)
        refusable: true
        as: excessive
        assert:
          the limits are checked before the budget: $step.excessive.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
      - when: $exists($interlock)
        inject: { fault: interlock_open, interlock: $interlock, may_not_fire: true }
        steps:
          - command: $outdated
            refusable: true
            as: gated
            assert:
              the budget is checked before the interlocks: $step.gated.mhs_code != 'MHS.SAFETY.INTERLOCK_OPEN'
          - needs:
              a device that an open interlock does not latch: $step.gated.mhs_code != 'MHS.SAFETY.ESTOP_ENGAGED'
      # Only in-process are there no draws but the run's.
      - { when: $run.in_process, use: counted_once, with: { draw: $draw, budget: $budget } }
      - for_each: >-
          $affordable[
            device_id = $binding.device_id and capability_id = $binding.capability_id and resource != $binding.resource
            and merged_schema = $binding.merged_schema and limits = $binding.limits
          ]
        may_be_empty: true
        each: twin
        steps:
          - command: $set($draw, 'to', $twin)
            refusable: true
            as: pooled
            assert:
              another binding of the class finds it spent: $step.pooled.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
      - if: $budget.per != 'session'
        then:
          - command: $unset($draw, 'session_id')
            refusable: true
            as: beside
            assert:
              a session that was open meanwhile finds it spent: $step.beside.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
          - { call: mhs.session.close, params: { session_id: $draw.session_id } }
          - { open_session: $binding, as: next }
          - command: $set($draw, 'session_id', $next.session_id)
            refusable: true
            as: again
            assert:
              a new session does not refill it: $step.again.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'

detail: "used up and then refused: {{ $affordable.(capability_id & ' per ' & cumulative[0].per) }}"
mhs_code: MHS.SAFETY.CUMULATIVE_LIMIT

catches:
  the budget is only a bound on each command:
    subject: { reference: bench, device: 0 }
    fails: the receipt is a refusal
    really: { "safety.envelope['x-cap.mhs-run.dose.v1'].volume.per": null }
  the hour's budget is kept for each session apart:
    subject: { reference: bench, device: 0 }
    fails: a session that was open meanwhile finds it spent
    really: { "safety.envelope['x-cap.mhs-run.purge.v1'].volume.per": session }
    rules:
      - when: $response.result.error.details.capability_id = 'x-cap.mhs-run.purge.v1'
        response: { result.error.details.window: rolling_1h }
  a stroke backwards costs nothing:
    subject:
      reference: bench
      device: 0
      manifest: { "capabilities['x-cap.mhs-run.dose.v1'].limits.volume.min": -100 }
    fails: the receipt is a refusal
    rules:
      - when: $request.params.input.volume < 0
        request: { params.input.volume: 0 }
  the refusal gives the bound of one command:
    subject: bench
    fails: the refusal gives the limit
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
        response: { result.error.details.limit: 100 }
  the refusal counts only the last draw:
    subject: bench
    fails: it counts all that was drawn, in either direction
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
        response: { result.error.details.used: 100 }
  the refusal names no window:
    subject: bench
    fails: it names the window
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
        response: { result.error.details: { used: 1000, limit: 1000 } }
  the budget runs out halfway:
    subject: { reference: bench, device: 0 }
    fails: it refuses only what does not fit
    really: { "safety.envelope['x-cap.mhs-run.dose.v1'].volume.max": 500 }
  each valve has a budget of its own:
    subject:
      reference: bench
      device: 0
      manifest:
        capabilities[2].requires_permit: false
        capabilities[3].requires_permit: false
        safety.envelope: { cap.actuation.valve.v1: { position: { max: 160, per: session } } }
    fails: another binding of the class finds it spent
    rules:
      - when: $request.params.resource = 'outlet'
        request: { params.input.position: 0 }
  a draw is counted only once it has been carried out:
    subject:
      reference: bench
      device: 0
      manifest: { "capabilities['x-cap.mhs-run.dose.v1'].constraints.concurrency": shared }
    fails: at most one of two draws at once gets what is left
    really: { "safety.envelope['x-cap.mhs-run.dose.v1'].volume.max": 1100 }
  a draw is counted when it is reserved, and again when it is done:
    subject: { reference: bench, device: 0 }
    fails: it counts no draw twice
    rules:
      - when: $response.result.status = 'completed' and $request.params.capability_id = 'x-cap.mhs-run.dose.v1'
        then_send: [{ method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }]
  a draw is reserved, and kept when a later check refuses the command:
    subject: { reference: bench, device: 0 }
    fails: a refused command draws nothing
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        then_send: [{ method: mhs.command, params: "$unset($request.params, 'expected_revision')" }]
  the budget is looked at only on dispatch:
    subject: { reference: bench, device: 0 }
    fails: the budget is checked before the revision
    rules:
      - when: $exists($request.params.expected_revision) and $response.result.error.mhs_code = 'MHS.SAFETY.CUMULATIVE_LIMIT'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  the draws of a session go with it:
    subject: { reference: bench, device: 0 }
    fails: a new session does not refill it
    rules:
      - when: $request.method = 'mhs.command' and $value('mhs.session.close') in $list($history.request.method)
        response: { result.status: completed, result.error: null }
  the budget is drawn on before the limits are looked at:
    subject: { reference: bench, device: 0 }
    fails: the limits are checked before the budget
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
        response: { result.error.mhs_code: MHS.SAFETY.CUMULATIVE_LIMIT }
  the interlocks are read before the budget:
    subject: { reference: bench, device: 0 }
    fails: the budget is checked before the interlocks
    rules:
      - when: $request.method = 'mhs.command' and $history[-1].response.result.error.mhs_code = 'MHS.SAFETY.ENVELOPE_VIOLATION'
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
