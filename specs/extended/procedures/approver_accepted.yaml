# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: approver_accepted
name: skips the test if the endpoint does not let the run's approver approve a permit for the binding (SAFE-032)
takes: [of]

steps:
  - permit: { to: $of, input: $of.input }
    may_fail_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: trial
  - needs:
      an approval that the endpoint accepts:
        that: $step.trial.outcome != 'error'
        remedy: pass an approval by someone with the authority with --approvals
