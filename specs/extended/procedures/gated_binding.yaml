# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: gated_binding
name: the first binding that needs a permit and has a valid input; skips without one
takes: []

steps:
  - pick_all: $bindings[gated and actuates and mode != 'replay' and $not(stop or safe_state or hook)]
    as: candidates
    needs: a binding that needs a permit
  - pick: $candidates[runnable and operator_required = []]
    as: gated
    needs: a valid input for it
    remedy: "{{ $candidates[0].why_not_runnable ?? 'give the site limits that it waits for' }}"
  - needs:
      approvals for a permit on hardware:
        that: $run.has_approvals or $not($gated.hardware)
        remedy: pass the operator's approvals with --approvals
  - { use: approver_accepted, with: { of: $gated } }

gives: $gated
