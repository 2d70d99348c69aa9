# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-084
name: hardware from R2 up issues no permit on an approval that nobody gave
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-084, SAFE-032]
required: false

steps:
  - pick_all: >-
      $bindings[
        mode = 'hardware' and gated and actuates and $not(stop or safe_state or hook)
        and (declared.semantics.risk_class ?? class.risk_class ?? device.safety.risk_class) in ['R2', 'R3']
      ]
    as: risky
    needs: a hardware binding of class R2 or R3 that needs a permit
  - pick_all: $risky[runnable]
    as: usable
    needs: a valid input for it
    remedy: "{{ $risky[0].why_not_runnable }}"
  # The two classes have rules of their own.
  - for_each: $append($list($usable[$not(hazardous)][0]), $list($usable[hazardous][0]))
    each: gated
    label: "{{ $gated.capability_id }}"
    steps:
      # This skips where the run itself gets no session.
      - read: $gated
      # Closing the session revokes whatever is issued in it, and the gate lets no command use that.
      - { open_session: $gated, as: session }
      - permit:
          to: $gated
          input: $gated.input
          session_id: $session.session_id
          ttl_s: 1
          approvals: [{ principal: "mhs-conformance:nobody", method: human_click }]
        may_fail_with: [MHS.*]
        as: permit
      - { call: mhs.session.close, params: { session_id: $session.session_id } }
      - if: $step.permit.outcome = 'error'
        then:
          - needs:
              a refusal that is about the approval:
                that: $step.permit.mhs_code = 'MHS.SAFETY.APPROVAL_REQUIRED'
                remedy: remove the cause of {{ $step.permit.mhs_code }}
        else:
          - let: { approvers: "$list(($permit.approvals ?? [])[$exists(principal)].principal)" }
          - needs:
              a verifier that does not fetch an approval of its own: $approvers = [] or 'mhs-conformance:nobody' in $approvers
      - { use: shows_strict, with: { of: $gated }, when: $step.permit.outcome != 'error', as: strict }
      - assert:
          no permit is issued at R3, or in strict mode:
            when: $gated.hazardous or ($strict ?? false)
            that: $step.permit.outcome = 'error'
          no permit is issued, as one may be at R2 in compatibility mode:
            that: $step.permit.outcome = 'error'
            else: warn

detail: a made-up approval got no permit
mhs_code: MHS.SAFETY.APPROVAL_REQUIRED

catches:
  a strict endpoint believes any approval:
    subject:
      reference: conveyor
      manifest: &risky
        mode: hardware
        fidelity: null
        safety.risk_class: R2
        "capabilities['x-cap.mhs-reference.feed.v1'].requires_permit": true
        "capabilities['x-cap.mhs-reference.feed.v1'].semantics.risk_class": R2
      allow_actuation: true
      transport: http
      token: true
    fails: no permit is issued at R3, or in strict mode
    rules: &believed
      - on: mhs.safety.permit
        request: { "params.approvals[0].principal": "operator:reference" }
        response: { result.approvals: null }
  so does one that shows no sign of strict mode:
    subject: { reference: conveyor, manifest: *risky, allow_actuation: true }
    fails: no permit is issued, as one may be at R2 in compatibility mode
    rules: *believed
