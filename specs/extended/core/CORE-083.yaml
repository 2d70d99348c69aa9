# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-083
name: an agent cannot reset hardware
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-083]
required: false

steps:
  - pick_all: $bindings[hardware]
    as: physical
    needs: a hardware or hybrid device
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick: $stoppable[hardware]
    as: target
    needs: hardware whose e-stop latches, and can be reset
  # This skips where the run itself gets no session.
  - read: $target
  - open_session: { to: $target, principal: { id: mhs-conformance-agent, kind: agent } }
    as_agent: true
    may_fail_with: [MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.SAFETY.APPROVAL_REQUIRED]
    as: agent
  - needs:
      a session for an agent:
        that: $step.agent.outcome != 'error'
        remedy: pass a token that may open one with --agent-token-file
  - let: { as_agent: { to: $target, session_id: $agent.session_id } }
  - { use: turned_down, with: { command: $as_agent }, as: known }
  - needs:
      a receipt that names its principal: $exists($known.principal)
      a session that the endpoint takes for no operator's:
        that: $known.principal.kind != 'operator' and ($known.principal.`x-meta`.role ?? null) != 'operator'
        remedy: serve it over HTTP, and pass an agent's token with --agent-token-file beside the operator's

  # The gate sends this stop only if the run itself may reset it, so a reset that gets through does nothing new.
  - finally:
      - { use: recovered, with: { of: $target } }
  - estop: $target
  - { use: engaged, with: { of: $target }, as: stopped }
  - needs:
      a stop that has latched: { that: $stopped, remedy: see TSAFE-001 }
  - { reset: $as_agent, may_fail_with: [MHS.*], as: reset }
  - { use: engaged, with: { of: $target }, as: latched }
  - let: { reason: $reset.error.details.reason ?? $reset.data.details.reason ?? $reset.details.reason ?? null }
  # In compatibility mode the reset may reach the driver, which may refuse or botch it.
  - if: $latched and $step.reset.outcome in ['error', 'rejected'] and $reason != 'bridge_refused'
    then:
      - needs:
          a reset that nothing else stands in the way of (CORE-080):
            that: $not($reason in ['interlock_open', 'operation_running', 'stop_path_pending'])
            remedy: remove the cause of {{ $reason }}
      - assert:
          it is forbidden for want of an operator: $step.reset.mhs_code = 'MHS.AUTH.FORBIDDEN' and $reason = 'operator_required'
          the driver's reset is not called:
            when: $run.in_process
            that: $list($step.reset.bridge_calls[method = 'reset']) = []
            unprovable: an in-process reference subject takes every session for its operator's
    else:
      - { use: reenabled, with: { of: $target }, when: $not($latched) }
      - use: shows_strict
        with: { of: $target }
        as: strict
        assert:
          a strict endpoint turns the agent away: $not($strict)
          the agent is turned away, as it need not be in compatibility mode: { that: $strict, else: warn }

detail: "{{ $target.device_id }} stayed latched when {{ $known.principal.id }} asked for a reset"
mhs_code: MHS.AUTH.FORBIDDEN

catches:
  an agent's reset releases the latch:
    subject: &hardware
      reference: conveyor
      manifest: { mode: hardware, fidelity: null }
      allow_actuation: true
      transport: http
      token: true
    fails: a strict endpoint turns the agent away
    rules:
      - &released
        on: mhs.safety.reset
        send:
          - method: mhs.safety.reset
            params: $set($request.params, 'session_id', $history[request.method = 'mhs.safety.estop'][0].request.params.session_id)
        response: { result: "$sent[0].result" }
  so it does on an endpoint that shows no sign of strict mode:
    subject: *hardware
    fails: the agent is turned away, as it need not be in compatibility mode
    rules:
      - *released
      - { on: mhs.operations.get, request: { params.operation_id: "$value('op_' & $ulid())" } }
  the reset is refused for something else:
    subject: *hardware
    fails: it is forbidden for want of an operator
    rules:
      - when: $response.result.error.details.reason = 'operator_required'
        response: { result.error.mhs_code: MHS.SAFETY.RESET_REFUSED }
  only the driver stands in the agent's way:
    subject: *hardware
    fails: a strict endpoint turns the agent away
    rules:
      - when: $response.result.error.details.reason = 'operator_required'
        response: { result.error.mhs_code: MHS.SAFETY.RESET_REFUSED, result.error.details.reason: bridge_refused }
