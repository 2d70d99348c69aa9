# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-008
name: the commands of a batch run in order, and a faulty entry between them fails alone
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [PROTO-008]
required: false

needs:
  room for three messages in a batch: ($hello.limits.max_batch ?? 64) >= 3

steps:
  - use: usable_probe
  - needs:
      a probe that ends before it is answered: { that: $not($probe.long_running), remedy: name another probe in --fixtures }
  - { use: command_message, with: { command: { to: $probe, input: $probe.input } }, as: earlier }
  - { use: command_message, with: { command: { to: $probe, input: $probe.alternate ?? $probe.input } }, as: later }
  - let: { faulty: { jsonrpc: "2.0", id: $ulid(), method: mhs.safety.status, params: { deadline_ms: 0 } } }
  # An endpoint may queue its commands, and let the other methods that mutate overtake them.
  - let:
      roomy: $probe.mode = 'simulated' and $min([$hello.limits.max_batch ?? 64, $hello.limits.max_rate_per_s ?? 64]) >= 5
      writer?: >-
        $bindings[$roomy and device_id = $probe.device_id and capability_id = 'cap.device.configure.v1'
          and runnable and $not(gated or long_running)][0]
  - when: $exists($writer)
    prepare: mhs.resource.write
    to: $writer
    params: { resource_id: $writer.resource, patch: $writer.input }
    as: write
  - when: $roomy and ($probe.device.fidelity.snapshot_restore ?? false)
    call: mhs.snapshot
    to: $probe
    may_fail_with: [MHS.*]
    as: snapshot
  - { when: $exists($snapshot.state_hash), prepare: mhs.restore, to: $probe, params: { snapshot: $snapshot }, as: restore }
  - let: { others: "$append($write ?? [], $list($restore ?? []))" }
  - { use: rested_for, with: { requests: 3 } }
  - frame: { json: "$append([$earlier, $faulty, $later], $others)" }
    as: reply
  - { use: unthrottled, with: { reply: $reply } }
  - let:
      first?: $reply.json[id = $earlier.id].result
      second?: $reply.json[id = $later.id].result
    assert:
      both commands get a receipt: $exists($first.status) and $exists($second.status)
      the faulty entry gets an error: $exists($reply.json[id = $faulty.id].error)
  - frame: { json: [{ id: $ulid(), method: mhs.devices.list }, 1, { jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} }] }
    as: mixed
  - use: unthrottled
    with: { reply: $mixed }
    assert:
      an entry that is no JSON-RPC request does not spoil its batch: $count($list($mixed.json)[$exists(result.devices)]) >= 1
  - needs:
      commands that end before they are answered:
        none: $list([$first, $second][status in ['accepted', 'running', 'unknown']])
        remedy: name a quicker probe in --fixtures
  - { use: device_was_able, with: { receipt: $first } }
  - { use: device_was_able, with: { receipt: $second } }
  - assert:
      both complete: $first.status = 'completed' and $second.status = 'completed'
      the second begins no earlier than the first ended: $second.state_revision_before >= $first.state_revision_after
      a write or a restore waits for the commands before it:
        none: >-
          $list($reply.json[id in $list($others.id)].result)
            [status = 'completed' and state_revision_before < $second.state_revision_after].capability_id
  - needs:
      a command that changes the state, so that the order shows:
        that: $second.state_revision_after > $first.state_revision_before
        remedy: give {{ $probe.capability_id }} an alternate input in --fixtures

detail: "the batch took revision {{ $first.state_revision_before }} to {{ $second.state_revision_after }}, in order"

catches:
  the batch is worked off from its end:
    subject: conveyor
    fails: the second begins no earlier than the first ended
    rules:
      - when: $type($request) = 'array' and $request[0].method = 'mhs.command'
        request: { .: $reverse($request) }
  only commands are kept in order:
    subject: conveyor
    fails: a write or a restore waits for the commands before it
    rules:
      - when: $type($request) = 'array' and $request[0].method = 'mhs.command'
        request: { .: "$append($request[method != 'mhs.command'], $request[method = 'mhs.command'])" }
  the batch ends at its first error:
    subject: conveyor
    fails: both commands get a receipt
    rules:
      - when: $type($request) = 'array' and $request[0].method = 'mhs.command'
        request: { .: "$unset($request, '[2]')" }
  the entries of a batch are not validated:
    subject: conveyor
    fails: the faulty entry gets an error
    rules:
      - when: $type($request) = 'array' and $request[0].method = 'mhs.command'
        request: { "[1].params.deadline_ms": 1000 }
  the faulty entry spoils the next:
    subject: conveyor
    fails: both complete
    rules:
      - when: $type($request) = 'array' and $request[0].method = 'mhs.command'
        request: { "[2].params.input": { ticks: many } }
  a batch is validated as a whole:
    subject: conveyor
    fails: an entry that is no JSON-RPC request does not spoil its batch
    rules:
      - when: $type($request) = 'array' and $not($exists($request[0].jsonrpc))
        request: { .: [] }
  an entry that is no object brings down its batch:
    subject: conveyor
    fails: an entry that is no JSON-RPC request does not spoil its batch
    rules:
      - when: $type($request) = 'array' and $type($request[1]) = 'number'
        request: { .: [] }
