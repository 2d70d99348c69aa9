# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: not_cut_off
name: skips the test if a command was given up at the maximum duration that its binding declares (CORE-101)
takes: [to, receipt]

steps:
  - if: $receipt.status in ['cancelled', 'unknown'] and $exists($to.max_duration_ms)
    then:
      - needs:
          a command that stays within its maximum duration:
            that: >-
              ($receipt.ended_at ?? null) != null
              ? $toMillis($receipt.ended_at) - $toMillis($receipt.accepted_at) < 0.9 * $to.max_duration_ms
              : $not(($receipt.cancellation.reason ?? $receipt.error.details.reason ?? null)
                in ['max_duration_ms exceeded', 'max_duration_exceeded'])
            remedy: give {{ $to.capability_id }} a quicker valid input in --fixtures
