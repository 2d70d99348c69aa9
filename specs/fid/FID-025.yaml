# yaml-language-server: $schema=../schemas/spec.schema.json
id: FID-025
name: with the same seed, the same commands give the same state hashes
about: driver
level: CL4
group: FID
sends: actuation
spec_ref: [FID-025]
required:
  the primary device is seeded, and not hardware: $seeded

let:
  seeded: $primary.mode != 'hardware' and ($primary.device.fidelity.determinism.kind ?? null) = 'seeded'
  seeders: $list($bindings[device_id = $primary.device_id and capability_id = 'cap.world.seed.v1'][0])

needs:
  a primary device that declares seeded determinism: $seeded

steps:
  - assert:
      the device binds cap.world.seed.v1: $count($seeders) = 1
      it can snapshot and restore: $primary.device.fidelity.snapshot_restore = true
  - use: usable_probe
  - { use: reproduced, with: { seeders: $seeders } }

detail: seed 42 gave the same state hashes twice

catches:
  the seed is not the one that was given:
    subject: { reference: arm, noise: true }
    fails: the same commands give the same state hashes
    rules:
      - when: $request.params.capability_id = 'cap.world.seed.v1'
        request: { params.input.seed: $count($history) }
  the restore does nothing:
    subject: { reference: arm, noise: true }
    fails: the device is back in the state of the snapshot
    rules:
      - on: mhs.restore
        reply: { jsonrpc: "2.0", id: $request.id, result: { status: completed } }
  the seed cannot be set:
    subject: { reference: arm, noise: true }
    fails: the device binds cap.world.seed.v1
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['cap.world.seed.v1']": null }
  the simulator cannot be restored:
    subject: { reference: arm, noise: true }
    fails: it can snapshot and restore
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.snapshot_restore": false }
