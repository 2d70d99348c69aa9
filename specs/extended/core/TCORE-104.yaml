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
  - let:
      bound?: $bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($simulators.device_id)][0]
      target: $bound ?? $simulators[0]
  - when: $exists($bound)
    use: command_message
    with: { command: { to: $bound, input: "$bound.input ?? {}" } }
    as: order
  - { prepare: mhs.safety.status, to: $target, as: status }
  - { prepare: mhs.safety.estop, to: $target, params: { reason: conformance test }, as: stop }
  - let:
      stops: "$exists($order) ? [$order, $stop] : [$stop]"
      flood: "$map([$count($stops)..$others], function($turn) { $set($status, 'id', $status.id & '-' & $string($turn)) })"
  - { frame: { json: "$append($flood, $stops)" }, as: reply }
  - let:
      answers: $list($reply.json ?? [])
      throttled: $list($answers[(error.data.mhs_code ?? result.error.mhs_code ?? null) = 'MHS.LIMIT.RATE_EXCEEDED'])
  - needs:
      a rate limit that refuses some members of a batch: $type($reply.json) = 'array' and $throttled != []
  - { use: engaged, with: { of: $target }, as: latched }

assertions:
  the stop is served: $latched and $exists($answers[(id ?? null) = $stop.id].result) and $not($stop.id in $list($throttled.id))
  so is the catalogue's e-stop command:
    when: $exists($order)
    that: $not($order.id in $list($throttled.id))

detail: the stop came after {{ $others }} requests, and latched

catches:
  the rate limit holds for a stop too:
    subject: { reference: conveyor, limits: { max_rate_per_s: 50 } }
    fails: the stop is served
    rules:
      - { when: $type($request) = 'array', request: { "[63].method": mhs.safety.status } }
  only the method is exempt:
    subject: { reference: bench, limits: { max_rate_per_s: 50 } }
    fails: so is the catalogue's e-stop command
    rules:
      - { when: $type($request) = 'array', request: { "[62].method": mhs.safety.status } }
