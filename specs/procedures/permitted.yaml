# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: permitted
name: the command, with a permit if its binding needs one; skips the test if the endpoint wants another approver
takes: [command]

steps:
  - when: $command.to.gated or $command.to.hazardous
    permit: { to: $command.to, input: $command.input, session_id?: $command.session_id }
    may_fail_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.FORBIDDEN]
    as: permit
  - when: $exists($permit)
    needs:
      an approval that the endpoint accepts:
        that: $step.permit.outcome != 'error'
        remedy: pass the operator's approvals for {{ $command.to.capability_id }} with --approvals

gives: >-
  $exists($permit) ? $set($command, 'permit_id', $permit.permit_id) : $command
