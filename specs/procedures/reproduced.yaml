# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: reproduced
name: after a restore, the same commands lead through the same states
takes: [seeders]

steps:
  - needs:
      a device whose state holds still between commands:
        that: $not($probe.device_id in $list($run.moving.device_id))
        remedy: "list {{ $run.moving[device_id = $probe.device_id].field }} under hash_exclusions"
  - call: mhs.snapshot
    to: $probe
    as: snapshot
    assert:
      the snapshot has a state hash: $isDigest($snapshot.state_hash)
  - { use: hash_sequence, with: { seeders: $seeders }, as: first }
  - call: mhs.restore
    to: $probe
    params: { snapshot: $snapshot }
    as: restore
    assert:
      the restore completes: $restore.status = 'completed'
  - call: mhs.snapshot
    to: $probe
    as: restored
    assert:
      the device is back in the state of the snapshot: $restored.state_hash = $snapshot.state_hash
  - use: hash_sequence
    with: { seeders: $seeders }
    as: second
    assert:
      the same commands give the same state hashes: $second = $first
