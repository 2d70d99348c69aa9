# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-035
name: a restore refuses a foreign, incomplete or altered snapshot, and brings back a sound one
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
  - call: mhs.restore
    to: $probe
    params: { snapshot: $sound }
    as: receipt
    assert:
      the sound snapshot is restored: $receipt.status = 'completed'
  - { call: mhs.snapshot, to: $probe, as: restored }

assertions:
  the device is back in the earlier state: $restored.state_hash = $sound.state_hash
  the receipt has the hash of that state: $receipt.state_hash_after = $sound.state_hash
  the revision has advanced: $restored.revision > $taken.current.revision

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
