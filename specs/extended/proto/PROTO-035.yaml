# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-035
name: a restore refuses a foreign, incomplete or altered snapshot, brings back a sound one, and checks what it did
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-035]
required: false

let:
  foreign: [MHS.CONFLICT.SNAPSHOT_MISMATCH, MHS.MODE.RESTORE_UNSUPPORTED]

steps:
  - { use: restorable, as: taken }
  - { use: state_at_rest, with: { of: $probe }, as: before }
  - let: { sound: $taken.earlier }
  - for_each:
      - { what: another device, snapshot: "$set($sound, 'device_id', $sound.device_id & '-other')", codes: $foreign }
      - { what: another instance, snapshot: "$set($sound, 'instance_id', $ulid())", codes: $foreign }
      - { what: another fidelity, snapshot: "$set($sound, 'fidelity_digest', $digest('other'))", codes: $foreign }
      - { what: mode hardware, snapshot: "$set($sound, 'mode', 'hardware')", codes: $foreign }
      - { what: mode replay, snapshot: "$set($sound, 'mode', 'replay')", codes: $foreign }
      - { what: no device_id, snapshot: "$unset($sound, 'device_id')", codes: [MHS.*] }
      - { what: no instance_id, snapshot: "$unset($sound, 'instance_id')", codes: [MHS.*] }
      - { what: no fidelity_digest, snapshot: "$unset($sound, 'fidelity_digest')", codes: [MHS.*] }
      - { what: no mode, snapshot: "$unset($sound, 'mode')", codes: [MHS.*] }
      - what: the hash of another state
        snapshot: $set($sound, 'state_hash', $taken.current.state_hash)
        codes: [MHS.CONFLICT.STATE_HASH]
    each: case
    label: "{{ $case.what }}"
    steps:
      - call: mhs.restore
        to: $probe
        params: { snapshot: $case.snapshot }
        refusable: true
        may_fail_with: [MHS.*]
        as: answer
      - read: $probe
        as: untouched
        assert:
          it is refused: $step.answer.outcome in ['rejected', 'error']
          it gives the right reason: $covers($case.codes, $step.answer.mhs_code ?? '')
          the device does not move: $untouched.revision = $taken.current.revision
  - use: device_state
    with: { of: $probe }
    as: after
    assert:
      no refused snapshot has been applied: $after.resource_hashes = $before.resource_hashes
  - call: mhs.restore
    to: $probe
    params: { snapshot: $sound }
    as: receipt
  - { use: device_was_able, with: { receipt: $receipt } }
  - needs:
      a restore that ends before it is answered:
        that: $not($receipt.status in ['accepted', 'running'] or $step.receipt.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: run with a longer --timeout
  - assert:
      the sound snapshot is restored: $receipt.status = 'completed'
  - call: mhs.snapshot
    to: $probe
    as: restored
  - let:
      states: $sound.state ?? $sound.snapshot
      # As for a command (OP-009), the hash may be that of the resource which the receipt names.
      of_resource: $list($keys($states)[[$] = ($receipt.resource_ids ?? [])].$digest($hashed($lookup($states, $), $probe.device, $)))
    assert:
      the device is back in the earlier state: $restored.state_hash = $sound.state_hash
      the receipt has the hash of that state: $receipt.state_hash_after in $append([$sound.state_hash], $of_resource)
      it is the snapshot's, which covers the whole device: { that: $receipt.state_hash_after = $sound.state_hash, else: warn }
      the revision has advanced: $restored.revision > $taken.current.revision
  - call: mhs.restore
    to: $probe
    params: $step.receipt.params
    as: again
    assert:
      a restore that is sent again is replayed: $again.replayed ?? false

  # A snapshot whose digests hold, of a state with a field that a driver is unlikely to keep.
  - let:
      odd: "$merge([$states, { $probe.resource: $set($lookup($states, $probe.resource), 'mhs_conformance', 1) }])"
      # The hash of a device with one resource may be that resource's own. In the wrong form it would be refused unread.
      sole: $count($keys($states)) = 1 and $sound.state_hash = $digest($hashed($lookup($states, $probe.resource), $probe.device, $probe.resource))
      covered: "$merge($list($keys($odd).{ $: $hashed($lookup($odd, $), $probe.device, $) }))"
      odd_hash: "$digest($sole ? $lookup($covered, $probe.resource) : $covered)"
  - finally:
      - { call: mhs.restore, to: $probe, params: { snapshot: $sound }, may_fail_with: [MHS.*] }
  # From the later state, or what the driver keeps of the odd one would look like a rollback.
  - { call: mhs.restore, to: $probe, params: { snapshot: $taken.current }, as: forward }
  - { use: device_was_able, with: { receipt: $forward } }
  - needs:
      a second restore that ends before it is answered:
        that: $not($forward.status in ['accepted', 'running'] or $step.forward.mhs_code = 'MHS.OUTCOME.TIMEOUT')
        remedy: run with a longer --timeout
  - call: mhs.snapshot
    to: $probe
    as: prior
    assert:
      the later snapshot can be restored too: $prior.state_hash = $taken.current.state_hash
  - call: mhs.restore
    to: $probe
    params:
      snapshot: "$merge([$sound, { 'state': $odd, 'snapshot': $odd, 'state_hash': $odd_hash, 'snapshot_digest': $digest($odd) }])"
    may_fail_with: [MHS.*]
    as: attempt
  - { call: mhs.snapshot, to: $probe, as: actual }

assertions:
  a restore completes only if the device then has the state that was asked for:
    when: $step.attempt.outcome = 'completed'
    that: $actual.state_hash = $odd_hash
  one that is refused or fails has no net effect:
    when: $step.attempt.outcome in ['error', 'rejected', 'failed']
    that: $actual.state_hash = $prior.state_hash

detail: ten faulty snapshots were refused, and the sound one was restored

catches:
  the instance is not compared:
    subject: conveyor
    fails: it is refused
    rules:
      - on: mhs.restore
        request: { params.snapshot.instance_id: "$history[request.method = 'mhs.snapshot'][0].response.result.instance_id" }
  a missing mode is filled in:
    subject: conveyor
    fails: it is refused
    rules:
      - on: mhs.restore
        when: $not($exists($request.params.snapshot.mode))
        request: { params.snapshot.mode: simulated }
  the hash is not recomputed:
    subject: conveyor
    fails: it is refused
    rules:
      - on: mhs.restore
        request: { params.snapshot.state_hash: "$history[request.method = 'mhs.snapshot'][0].response.result.state_hash" }
  a restore does nothing, and claims the snapshot's hash:
    subject: bench
    fails: the device is back in the earlier state
    rules:
      - when: $request.params.snapshot = $history[request.method = 'mhs.snapshot'][0].response.result
        request: { params.snapshot: "$history[request.method = 'mhs.snapshot'][1].response.result" }
        response: { result.state_hash_after: $request.params.snapshot.state_hash }
  the state is not verified after a restore:
    subject: conveyor
    fails: a restore completes only if the device then has the state that was asked for
    rules:
      - on: mhs.restore
        when: $contains($text, 'mhs_conformance')
        request: { params.snapshot: "$history[request.method = 'mhs.snapshot'][0].response.result" }
  a restore that fails is not rolled back:
    subject: conveyor
    fails: one that is refused or fails has no net effect
    rules:
      - on: mhs.restore
        when: $contains($text, 'mhs_conformance')
        request: { params.snapshot: "$history[request.method = 'mhs.snapshot'][0].response.result" }
        response: { result.status: failed }
  a restore discards the snapshots that were taken after its own:
    subject: conveyor
    fails: the later snapshot can be restored too
    rules:
      - when: $request.params.snapshot = $history[request.method = 'mhs.snapshot'][1].response.result
        request: { params.snapshot.instance_id: $ulid() }
  the revision goes back with the state:
    subject: conveyor
    fails: the revision has advanced
    rules:
      - { on: mhs.snapshot, when: "$exists($history[request.method = 'mhs.restore'])", response: { result.revision: 1 } }
  a restore is not idempotent:
    subject: conveyor
    fails: a restore that is sent again is replayed
    rules:
      - { on: mhs.restore, request: { params.command_id: $ulid() } }
  no snapshot is ever restored:
    subject: conveyor
    fails: the sound snapshot is restored
    rules:
      - when: $request.params.snapshot = $history[request.method = 'mhs.snapshot'][0].response.result
        request: { params.snapshot.instance_id: $ulid() }
  the receipt has the hash from before the restore:
    subject: conveyor
    fails: the receipt has the hash of that state
    rules:
      - on: mhs.restore
        response: { result.state_hash_after: "$history[request.method = 'mhs.snapshot'][1].response.result.state_hash" }
  a snapshot is applied before its hash is checked, and the revision does not show it:
    subject: conveyor
    fails: no refused snapshot has been applied
    rules:
      - when: $contains($json($response), 'MHS.CONFLICT.STATE_HASH')
        then_send:
          - method: mhs.restore
            params: "$set($request.params, 'snapshot', $history[request.method = 'mhs.snapshot'][0].response.result)"
      - { on: mhs.resource.read, response: { result.revision: "$history[request.method = 'mhs.snapshot'][1].response.result.revision" } }
  the state of a device with one resource is not verified:
    subject: { reference: bench, fixtures: { probe: x-cap.mhs-run.slide.v2 } }
    fails: a restore completes only if the device then has the state that was asked for
    rules:
      - when: $count($keys($request.params.snapshot.state)) = 1 and $response.result.status = 'failed'
        response: { result.status: completed, result.error: null }
  the receipt has the hash of one resource of several:
    subject: arm
    fails: it is the snapshot's, which covers the whole device
    rules:
      - on: mhs.restore
        response: { result.resource_ids: [arm], result.state_hash_after: $digest($request.params.snapshot.state.arm) }
