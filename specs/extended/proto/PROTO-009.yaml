# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-009
name: of the commands in a batch that share a command_id, only the first runs
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [PROTO-009, CORE-090, CORE-091]
required: false

needs:
  room for three messages in a batch: ($hello.limits.max_batch ?? 64) >= 3

steps:
  - use: usable_probe
  - { use: command_message, with: { command: { to: $probe, input: $probe.input } }, as: original }
  - let:
      twin: $set($original, 'id', $ulid())
      other_input: $probe.alternate ?? $set($probe.input, 'x-mhs-conformance-alternate', 1)
      rival: $set($set($original, 'id', $ulid()), 'params.input', $other_input)
  - { read: $probe, as: before }
  - { use: rested_for, with: { requests: 3 } }
  - { frame: { json: [$original, $twin, $rival] }, refusable: true, as: reply }
  - { use: unthrottled, with: { reply: $reply } }
  - let:
      first: $reply.json[id = $original.id].result
      same: "$reply.json[id = $twin.id].(result ?? { 'error': error.data })"
      different: "$reply.json[id = $rival.id].(result ?? { 'error': error.data })"
  - { use: device_was_able, with: { receipt: $first } }
  - when: $first.status in ['accepted', 'running']
    use: ended
    with: { of: $probe, operation_id: $first.operation_id }
    as: latest
  - let: { final: $latest ?? $first }
  - { read: $probe, as: after }
  - when: $final.status = 'completed'
    command: { to: $probe, input: $probe.input, command_id: $original.params.command_id }
    as: retained

assertions:
  the first is taken up: $first.status != 'rejected' and $not($first.replayed ?? false)
  its twin gets the same receipt as a replay, or is refused as a reuse:
    when: $first.status in ['completed', 'failed', 'cancelled']
    that: >-
      (($same.replayed ?? false) and $same.receipt_id = $first.receipt_id)
      or ($same.error.mhs_code ?? null) = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  the twin of a command that has not ended starts no operation of its own:
    when: $first.status in ['accepted', 'running'] and $not($same.replayed ?? false)
    that: ($same.operation_id ?? null) = $first.operation_id or ($same.error.mhs_code ?? null) = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  the receipt of the first is still the retained one:
    when: $exists($retained)
    that: $retained.receipt_id = $final.receipt_id and $retained.status = 'completed'
  the one with another input is refused as a reuse: ($different.error.mhs_code ?? null) = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  the device moves at most once: { when: $run.disturbance = null, that: $after.revision <= $before.revision + 1 }
  the driver is called at most once:
    when: $exists($step.reply.bridge_calls)
    that: $count($step.reply.bridge_calls[method in ['call', 'write']]) <= 1

detail: "{{ $probe.capability_id }} ran once for three entries"

catches:
  the twin runs, and claims to be a replay:
    subject: conveyor
    fails: the device moves at most once
    rules:
      - when: $type($request) = 'array'
        request: { "[1].params.command_id": $ulid() }
        response: { "[1].result.replayed": true }
  the entry with another input runs:
    subject: conveyor
    fails: the one with another input is refused as a reuse
    rules:
      - when: $type($request) = 'array'
        request: { "[2].params.command_id": $ulid() }
  a setting is applied twice, which the revision does not show:
    subject: bench
    fails: the driver is called at most once
    rules:
      - when: $type($request) = 'array'
        then_send: [{ method: mhs.command, params: "$set($request[1].params, 'command_id', $ulid())" }]
  the twin gets a receipt of its own:
    subject: conveyor
    fails: its twin gets the same receipt as a replay, or is refused as a reuse
    rules:
      - when: $type($request) = 'array'
        response: { "[1].result.receipt_id": $ulid() }
  a command_id is taken only once its command has ended:
    subject: conveyor
    fails: the twin of a command that has not ended starts no operation of its own
    rules:
      - when: $type($request) = 'array'
        request: { "[1].params.command_id": $ulid() }
        response: { "[0].result.status": running }
  the refusal takes the place of the retained receipt:
    subject: conveyor
    fails: the receipt of the first is still the retained one
    rules:
      - { on: mhs.command, request: { params.input.ticks: 777 } }
  the last entry is the one that runs:
    subject: conveyor
    fails: the first is taken up
    rules:
      - when: $type($request) = 'array'
        request: { .: $reverse($request) }
  the refusal takes the place of a receipt that was still to come:
    subject: conveyor
    fails: the receipt of the first is still the retained one
    rules:
      - { when: $type($request) = 'array', response: { "[0].result.status": accepted } }
      - { on: mhs.command, request: { params.input.ticks: 777 } }
