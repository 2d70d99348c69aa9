# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: permit_serves
name: the binding runs only with its permit, only for the input that the permit names, and only once
takes: [gated]

steps:
  - needs:
      approvals for a permit on hardware:
        that: $run.has_approvals or $not($gated.hardware)
        remedy: pass the operator's approvals with --approvals
      a valid input for it:
        that: $gated.runnable
        remedy: "{{ $gated.why_not_runnable }}"
      a second one, unless it takes none:
        that: "$gated.input_free ? $gated.input = {} : $exists($gated.alternate)"
        remedy: give {{ $gated.capability_id }} an alternate in --fixtures
  - use: refused
    with:
      command: { to: $gated, input: $gated.input }
      codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]
  - permit: { to: $gated, input: $gated.input }
    as: permit
    assert:
      a permit is issued: $type($permit.permit_id) = 'string' and $permit.permit_id != ''
  - let:
      bound: { to: $gated, input: $gated.input, permit_id: $permit.permit_id }

  # The other input goes first: once the permit is spent, any refusal would look right.
  - if: $gated.input_free
    then:
      - { use: input_free_permit, with: { gated: $gated, permit_id: $permit.permit_id } }
    else:
      - use: refused
        with:
          command: $set($bound, 'input', $gated.alternate)
          codes: [MHS.SAFETY.PERMIT_INVALID]
  - { use: carried_out, with: { command: $bound } }
  - { use: refused, with: { command: $bound, codes: [MHS.SAFETY.PERMIT_INVALID] } }
