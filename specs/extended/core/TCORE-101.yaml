# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-101
name: hardware from R1 up refuses a number that no limit covers
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-046]
required: false

steps:
  - pick_all: >-
      $bindings[
        hardware and actuates and runnable and device.safety.risk_class != 'R0'
        and (declared.semantics.risk_class ?? declared.risk_class ?? class.risk_class ?? device.safety.risk_class) != 'R0'
        and $not(stop) and operator_required = []
        and $missing(
          $list($leaves(input)[$type(value) = 'number'].$replace(path, /\[[*0-9]+\]/, '')),
          $list($append($keys(limits), $list(cumulative.path)).$replace($, /\[[*0-9]+\]/, ''))
        ) != []
      ]
    as: unlimited
    needs: a hardware binding that takes a number for which it has no limit
  - for_each: $unlimited
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: attempt }
      - { command: $attempt, as: receipt }
      - needs:
          an armed device: { that: $step.receipt.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED', remedy: arm the device }
          a device that is not latched: { that: $step.receipt.mhs_code != 'MHS.SAFETY.ESTOP_ENGAGED', remedy: reset the device }
      - let:
          refused: >-
            $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.SAFETY.LIMITS_UNSET'
            and ($receipt.error.details.reason ?? null) = 'no_limit'
      # Only a strict endpoint must (CORE-160), and it shows itself by taking a self-declared human for an agent.
      - if: $not($refused)
        then:
          - { open_session: { to: $binding, principal: { id: mhs-conformance-other, kind: human } }, may_fail_with: [MHS.*], as: other }
          - when: $step.other.outcome != 'error'
            use: turned_down
            with: { command: { to: $binding, session_id: $other.session_id } }
            as: stranger
            assert:
              only in compatibility mode is it let through: >-
                ($stranger.principal.kind ?? null) != 'agent' or ($stranger.principal.`x-meta`.authenticated ?? false)
      - assert:
          it is refused for want of a limit: { that: $refused, else: warn }
          # A failure would only skip: on hardware the run puts it down to the limit that is unset.
          the refusal says which paths: { when: $refused, some: "$list($receipt.error.details.paths ?? [])", else: warn }

detail: "{{ $count($unlimited) }} binding(s) refused a number that has no limit"

catches:
  hardware takes any number where no limit is declared:
    subject: &unlimited
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hardware, "capabilities['x-cap.mhs-reference.feed.v1'].limits": null }
      fixtures: { capabilities: { x-cap.mhs-reference.feed.v1: { valid: { count: 1 } } } }
    really: &lenient { "capabilities['x-cap.mhs-reference.feed.v1'].limits": { count: { max: 32 } } }
    fails: it is refused for want of a limit
    rules:
      - { on: mhs.command, response: { result.principal.kind: human } }
  so it does on a strict endpoint:
    subject: *unlimited
    really: *lenient
    fails: only in compatibility mode is it let through
    rules:
      - { on: mhs.command, response: { result.principal: { id: mhs-conformance-other, kind: agent } } }
  the refusal does not say what lacks a limit:
    subject: *unlimited
    fails: the refusal says which paths
    rules:
      - { on: mhs.command, response: { result.error.details.paths: null } }
