# yaml-language-server: $schema=../schemas/spec.schema.json
id: FID-016
name: after a restore, the same commands give the same state hashes
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-016]
required:
  there is a probe: $exists($probe)
  its device is not hardware: $probe.mode != 'hardware'

needs:
  a device that is not hardware (CON-017): $primary.mode != 'hardware'

steps:
  - use: usable_probe
  - assert:
      the device can snapshot and restore: $probe.device.fidelity.snapshot_restore = true
  - { use: reproduced, with: { seeders: [] } }

detail: two commands gave the same state hashes before and after a restore

catches:
  the restore does nothing:
    subject: arm
    fails: the device is back in the state of the snapshot
    rules:
      - on: mhs.restore
        reply: { jsonrpc: "2.0", id: $request.id, result: { status: completed } }
  the restore is refused:
    subject: arm
    fails: the restore completes
    rules:
      - on: mhs.restore
        request: { params.snapshot.instance_id: $ulid() }
  the second run takes other steps:
    subject: conveyor
    fails: the same commands give the same state hashes
    rules:
      - on: mhs.command
        when: $exists($history[request.method = 'mhs.restore'])
        request: { params.input.ticks: $request.params.input.ticks + 1 }
  the simulator cannot be restored:
    subject: conveyor
    fails: the device can snapshot and restore
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.snapshot_restore": false }
  the snapshot's hash is no digest:
    subject: conveyor
    fails: the snapshot has a state hash
    rules:
      - on: mhs.snapshot
        response: { result.state_hash: same }
