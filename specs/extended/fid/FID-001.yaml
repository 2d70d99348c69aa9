# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-001
name: a model has a whole fidelity contract, and hardware has none
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-001]
required: false

let:
  members: [engine, fidelity_level, determinism, timestep_ms, realtime_factor, reset, snapshot_restore]
  stepping: [mujoco, pybullet, gazebo, isaac, webots, unity, drake, genesis]

steps:
  - pick_all: $devices[mode != 'replay']
    as: concerned
    needs: a device that is no replay
  - for_each: $concerned
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - if: $device.mode = 'hardware'
        then:
          - assert:
              hardware has no fidelity contract: $not($exists($device.fidelity))
        else:
          - assert:
              the contract has every required member:
                none: $missing($members, $keys($device.fidelity ?? {}))
              the schema accepts the contract:
                none: $schemaErrors('manifest', $device)[$startsWith($, '/fidelity')]
              # Only an event-driven analytic model may give 0 (MHS-005 §2.1).
              dynamics on a physics engine have a timestep:
                when: ($device.fidelity.engine ?? null) in $stepping and ($device.fidelity.fidelity_level ?? 'F0') != 'F0'
                that: ($device.fidelity.timestep_ms ?? null) != 0

detail: "{{ $count($concerned) }} device(s) have the contract that their mode calls for"

catches:
  a simulator has no contract:
    subject: conveyor
    fails: the contract has every required member
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity": null }
  the timestep is left out:
    subject: lab
    fails: the contract has every required member
    rules:
      - on: mhs.devices.list
        response: { "result.devices[2].fidelity.timestep_ms": null }
  the level is of the vendor's own making:
    subject: conveyor
    fails: the schema accepts the contract
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.fidelity_level": F4 }
  hardware claims a fidelity:
    subject: { reference: conveyor, manifest: { mode: hardware, fidelity: null } }
    fails: hardware has no fidelity contract
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity": { engine: analytic } }
  an unknown timestep is given as 0:
    subject: conveyor
    fails: dynamics on a physics engine have a timestep
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].fidelity.engine: mujoco
          result.devices[0].fidelity.fidelity_level: F1
          result.devices[0].fidelity.timestep_ms: 0
