# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-028
name: a replay serves the chain of its recording, and each frame has its one receipt there
about: runtime
level: CL4
group: base
sends: inert
spec_ref: [FID-028, FID-022]
required: false

needs:
  an endpoint that serves one replay and nothing else: $list($devices.mode) = ['replay']

steps:
  - { use: replay_binding, as: replayed }
  - { use: exported, as: before }
  - { use: replay_mutations, with: { of: $replayed } }
  # A replay may be tempted to answer a command that it knows from the recording with the recorded receipt.
  - let:
      done: $list($before.receipts[status = 'completed'])
      known: $list($bindings[actuates and capability_id != 'cap.motion.estop.v1' and capability_id in $list($done.capability_id)])
  - when: $known != []
    command:
      to: $known[0]
      input: $known[0].input ?? {}
      command_id: $done[capability_id = $known[0].capability_id][0].command_id
    may_fail_with: [MHS.*]
    as: again
    assert:
      a recorded command is not answered as if it had run anew: >-
        $not(($again.status ?? null) in ['accepted', 'running', 'completed']) or ($again.replayed ?? false) = true
  - { use: exported, as: bundle }
  - let:
      genesis: $bundle.genesis.genesis_document ?? $bundle.genesis_document ?? $bundle.genesis ?? {}
      opening: $bundle.receipts[0]
    assert:
      # Its refusals, reads and stops may follow the recording in the log (CORE-092).
      no execution is presented as the replay's own:
        none: >-
          $bundle.receipts[
            device_id = $replayed.device_id and status != 'rejected'
            and $not(capability_id in $list($bindings[$not(actuates)].capability_id))
            and capability_id != 'cap.motion.estop.v1' and $not($startsWith(capability_id, 'cap.internal.'))
          ].receipt_id
      its genesis is that of the endpoint that was recorded:
        when: $exists($genesis.endpoint_id)
        that: $genesis.endpoint_id = $opening.endpoint_id
      # The replay may go by the id of the recorded endpoint. A genesis may be written with the first receipt.
      its genesis is no younger than the recording:
        when: $matches($string($genesis.created_at ?? ''), '^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$')
        that: $toMillis($genesis.created_at) <= $toMillis($opening.ended_at ?? $opening.accepted_at) + 1000
  - { use: verified_chain, with: { bundle: $bundle } }
  - let: { unsigned: "$set($bundle, 'signature', null)" }
  - call: mhs.evidence.verify
    params: { bundle: $unsigned }
    may_fail_with: [MHS.LIMIT.PAYLOAD_TOO_LARGE, MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.AUTH.FORBIDDEN]
    as: verdict
  - assert:
      the endpoint finds the chain valid too, if it can be asked:
        when: $step.verdict.outcome != 'error'
        that: $verdict.valid = true
      the chain is not made anew: $before.head_digest in $list($bundle.receipts.evidence.digest)
  - when: $step.verdict.outcome != 'error'
    call: mhs.evidence.verify
    params: { bundle: "$set($unsigned, 'receipts[0].command_id', $ulid())" }
    may_fail_with: [MHS.EVIDENCE.*]
    as: forged
    assert:
      it finds an altered copy invalid: $step.forged.outcome = 'error' or $forged.valid = false
  - { use: recorded_frames, with: { of: $replayed }, as: frames }
  - needs:
      a recording of more than one frame: $count($frames) > 1
  - let:
      changes: >-
        $list($bundle.receipts[
          device_id in $replayed.device.models and $exists(state_hash_after)
          and (state_revision_after ?? null) != (state_revision_before ?? null)
        ])
    assert:
      # The manifest of a recorded simulator may name the hardware that it models in turn.
      the device that it names as its source made the recorded changes: { some: $changes }
  # The earliest frame may be the state before any command.
  - for_each: $frames#$i[$i > 0].revision
    each: revision
    label: "revision {{ $revision }}"
    steps:
      - for_each: $replayed.device.resources[kind != 'evidence.replay'].resource_id
        each: resource
        steps:
          - { read: { to: $replayed, resource_id: $resource, filter: { revision: $revision } }, as: reading }
        gives: { resource: $resource, hashed: "$hashed($reading.state, $replayed.device, $resource)" }
        as: readings
      # A receipt hashes the whole device, or the resource that was commanded.
      - let:
          hashes: >-
            $append($list($readings.$digest(hashed)), [$digest($merge($list($readings.{ resource: hashed })))])
        assert:
          exactly one recorded receipt led to the state that is served: >-
            $count($changes[state_revision_after = $revision and state_hash_after in $hashes]) = 1

detail: "the chain is the recording's, and bears out {{ $count($frames) - 1 }} frame(s)"

catches:
  a recorded command gets its recorded receipt:
    subject: replay
    fails: a recorded command is not answered as if it had run anew
    rules:
      - on: mhs.command
        when: $request.params.command_id in $list($history[request.method = 'mhs.evidence.export'].response.result.receipts.command_id)
        response: { result.status: completed, result.error: null }
  the replay names the hardware that its source models:
    subject: replay
    fails: the device that it names as its source made the recorded changes
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].models": ["mhs://lab.example/line/conveyor"] }
  the recorded receipts are passed off as new ones:
    subject: replay
    fails: no execution is presented as the replay's own
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].device_id": "$history[request.method = 'mhs.devices.get'][0].request.params.device_id" }
  the chain is given a genesis of the replay's own:
    subject: replay
    fails: the chain starts at its genesis
    rules:
      - on: mhs.evidence.export
        response: { result.endpoint_info.genesis_digest: $digest('a new start'), result.genesis: null }
  a frame is served with the state of another:
    subject: replay
    fails: exactly one recorded receipt led to the state that is served
    rules:
      - when: $request.params.filter.revision = 2
        request: { params.filter.revision: 1 }
        response: { result.revision: 2 }
  the replay finds its own recording invalid:
    subject: replay
    fails: the endpoint finds the chain valid too, if it can be asked
    rules:
      - on: mhs.evidence.verify
        response: { result.valid: false }
  the replay finds any recording valid:
    subject: replay
    fails: it finds an altered copy invalid
    rules:
      - on: mhs.evidence.verify
        response: { result.valid: true }
  the chain had another head before the refusals:
    subject: replay
    fails: the chain is not made anew
    rules:
      - on: mhs.evidence.export
        when: $not($exists($history[request.method = 'mhs.command']))
        response: { result.head_digest: $digest('earlier') }
  the genesis names the endpoint that replays:
    subject: replay
    fails: its genesis is that of the endpoint that was recorded
    rules:
      - on: mhs.evidence.export
        response: { result.genesis.genesis_document.endpoint_id: "mhs://replay.example" }
  the receipts are chained anew, under the same endpoint id, when the replay starts:
    subject: replay
    fails: its genesis is no younger than the recording
    rules:
      - on: mhs.evidence.export
        response: { result.genesis.genesis_document.created_at: "$fromMillis($toMillis($response.result.receipts[0].ended_at) + 60000)" }
