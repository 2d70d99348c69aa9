# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-062
name: the approval of a session does not stand in for the permit of an R3 command
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-062, SAFE-009]
required: false

steps:
  - pick_all: >-
      $bindings[
        mode = 'hardware' and actuates and $not(stop or safe_state)
        and 'R3' in [declared.semantics.risk_class ?? null, class.risk_class ?? null]
      ]^(runnable ? 0 : 1)
    as: hazardous
    needs: a hardware binding of risk class R3
  - needs:
      a human's approval for the session:
        that: $run.has_approvals
        remedy: pass the operator's approvals with --approvals
  - for_each: $hazardous
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - if: $exists($binding.input)
        then:
          - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: attempt }
          - use: refused
            with: { command: $attempt, codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED, MHS.SAFETY.LIMITS_UNSET] }
            as: receipt
          # Unset limits refuse before the permit is looked at (CORE-060), which shows nothing.
          - { use: device_was_able, with: { receipt: $receipt } }
        else:
          - untested: it has no valid input
            remedy: give it one in --fixtures

detail: "{{ $count($hazardous) }} R3 binding(s) were refused in an approved session, for want of a permit"

catches:
  an approved session may run R3 commands freely:
    subject:
      reference: arm
      allow_actuation: true
      manifest:
        mode: hardware
        safety.risk_class: R3
        capabilities['cap.motion.joint_position.v1'].semantics: { risk_class: R3 }
    fails: it gives the right reason
    really: { "capabilities['cap.motion.joint_position.v1'].semantics": null }
