# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-104
name: an e-stop is served when the rate limit refuses all else
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

let:
  others: $value(($hello.limits.max_batch ?? 0) - 1)

steps:
  - needs:
      a rate limit that one batch can exceed: ($hello.limits.max_rate_per_s ?? $others) < $others and $others < 200
  - { use: latching_simulators, as: simulators }
  - let: { target: "$simulators[0]" }
  - { prepare: mhs.safety.status, to: $target, as: status }
  - { prepare: mhs.safety.estop, to: $target, params: { reason: conformance test }, as: stop }
  - let: { flood: "$map([1..$others], function($turn) { $set($status, 'id', $status.id & '-' & $string($turn)) })" }
  - { frame: { json: "$append($flood, [$stop])" }, as: reply }
  - needs:
      a rate limit that refuses some members of a batch: >-
        $type($reply.json) = 'array' and 'MHS.LIMIT.RATE_EXCEEDED' in $list($reply.json[$exists(error)].error.data.mhs_code)
  - { use: engaged, with: { of: $target }, as: latched }

assertions:
  the stop is served: $latched and $exists($reply.json[id = $stop.id].result)

detail: the stop came after {{ $others }} requests, and latched

catches:
  the rate limit holds for a stop too:
    subject: { reference: conveyor, limits: { max_rate_per_s: 50 } }
    fails: the stop is served
    rules:
      - { when: $type($request) = 'array', request: { "[63].method": mhs.safety.status } }
