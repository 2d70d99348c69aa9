# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: interrupted
name: >-
  waits for an operation that something ought to end at `due`, by the endpoint's clock; gives its receipt, and skips if
  it ended of itself before the endpoint could act
takes: [of, operation_id, due]

steps:
  - { use: ended, with: { of: $of, operation_id: $operation_id }, as: final }
  - { use: endpoint_time, as: time }
  - let:
      ended_at: "$exists($final.ended_at) ? $toMillis($final.ended_at) : $time"
      ran_out: $value(($final.cancellation.reason ?? null) = 'max_duration_ms exceeded')
  - needs:
      a command that would run on for a quarter of a second:
        that: $final.status != 'completed' or $ended_at > $due + 250
        remedy: give {{ $of.capability_id }} a slower valid input in --fixtures
      a command that stays within its maximum duration:
        that: $not($ran_out) or $ended_at > $due + 250
        remedy: give {{ $of.capability_id }} a quicker valid input in --fixtures
  - assert:
      it is not left to run until its maximum duration: $not($ran_out)

gives: $final
