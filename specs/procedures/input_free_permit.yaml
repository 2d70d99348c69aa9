# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: input_free_permit
name: a permit for a binding that takes only {} is good for no other input and no other binding
takes: [gated, permit_id]

steps:
  - note: "{{ $gated.capability_id }} takes only {}, so there is no second valid input to present"
  - command: { to: $gated, input: $gated.spoiled, permit_id: $permit_id }
    refusable: true
    may_fail_with: [MHS.*]
    as: undeclared
    assert:
      an undeclared field is refused: $step.undeclared.outcome in ['rejected', 'error']
      it is refused as bad input, or for the permit: >-
        $covers(
          ['MHS.CAPABILITY.INPUT_INVALID', 'MHS.PROTOCOL.INVALID_PARAMS', 'MHS.SCHEMA.*', 'MHS.SAFETY.PERMIT*'],
          $step.undeclared.mhs_code
        )
      it does not reach the driver:
        when: $run.in_process
        that: $step.undeclared.bridge_calls = []
  - let:
      siblings: >-
        $list($bindings[
          device_id = $gated.device_id and position != $gated.position and gated and actuates
          and $not(stop or safe_state or hook) and input_free and runnable
        ])
  - for_each: >-
      $append(
        $list($siblings[capability_id = $gated.capability_id][0]),
        $list($siblings[capability_id != $gated.capability_id][0])
      )
    may_be_empty: true
    each: sibling
    label: "{{ $sibling.capability_id }} on {{ $sibling.resource }}"
    steps:
      - command: { to: $sibling, permit_id: $permit_id }
        refusable: true
        may_fail_with: [MHS.*]
        as: elsewhere
        assert:
          the permit does not serve another binding: $step.elsewhere.outcome in ['rejected', 'error']
          it is the permit check that refuses it:
            that: $step.elsewhere.mhs_code = 'MHS.SAFETY.PERMIT_INVALID'
            else: note
