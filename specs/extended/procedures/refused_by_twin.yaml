# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: refused_by_twin
name: where two simulators have the same gated binding, one's permit is refused by the other, in a session on both
takes: []

steps:
  - let:
      gated: >-
        $list($bindings[mode = 'simulated' and gated and actuates and runnable and operator_required = [] and $not(stop or safe_state or hook)])
      asks: $list($gated.(capability_id & ' ' & resource & ' ' & $json(input)))
      twins: $list($gated[(capability_id & ' ' & resource & ' ' & $json(input)) in $list($duplicates($asks)[0])])
  - if: $twins != []
    then:
      - let: { one: "$twins[0]", other: "$twins[1]" }
      - open_session: { to: $one, device_ids: [$one.device_id, $other.device_id], capabilities: [$one.capability_id] }
        may_fail_with: [MHS.*]
        as: session
      # The session and the digest are then the same, so that only the device can refuse.
      - if: $step.session.outcome != 'error' and $count($session.granted) > 1
        then:
          - { permit: { to: $one, input: $one.input, session_id: $session.session_id }, as: permit }
          - use: refused
            with:
              command: { to: $other, input: $one.input, session_id: $session.session_id, permit_id: $permit.permit_id }
              codes: [MHS.SAFETY.PERMIT_INVALID]
