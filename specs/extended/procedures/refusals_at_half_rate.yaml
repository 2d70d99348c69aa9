# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: refusals_at_half_rate
name: sends up to twenty reads at half this rate, for two seconds at most; gives how many were refused as too fast
takes: [rate]

steps:
  - for_each: $list([1..$min([20, $ceil($rate)])])
    each: turn
    steps:
      - wait: $min([2000, $ceil(2000 / $rate)])
      - { call: mhs.devices.list, may_fail_with: [MHS.LIMIT.RATE_EXCEEDED], as: listed }
    gives: $step.listed.outcome
    as: outcomes

gives: $count($outcomes[$ = 'error'])
