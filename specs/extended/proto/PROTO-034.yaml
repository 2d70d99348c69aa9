# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-034
name: only a simulation or replay that declares snapshots takes one, and its hash recomputes
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [PROTO-034]
required: false

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - { call: mhs.snapshot, to: $device, may_fail_with: [MHS.*], as: snapshot }
      - needs:
          mhs.snapshot: $step.snapshot.mhs_code != 'MHS.PROTOCOL.METHOD_NOT_FOUND'
      # The schema of a snapshot allows one of a hybrid that declares it, and a replay may have no fidelity block.
      - let: { declared: $device.mode != 'hardware' and ($device.fidelity.snapshot_restore ?? false) }
        assert:
          a simulation or replay that declares snapshots does not deny them:
            when: $declared and $device.mode in ['simulated', 'replay']
            that: $step.snapshot.mhs_code != 'MHS.MODE.SNAPSHOT_UNSUPPORTED'
          hardware, and a device that declares none, refuses it as unsupported:
            when: $not($declared) and ($device.mode != 'replay' or $exists($device.fidelity.snapshot_restore))
            that: $step.snapshot.mhs_code = 'MHS.MODE.SNAPSHOT_UNSUPPORTED'
      - when: $declared and $not($step.snapshot.mhs_code in [null, 'MHS.MODE.SNAPSHOT_UNSUPPORTED'])
        untested: its snapshot met {{ $step.snapshot.mhs_code }}
        remedy: see to the device, and run again
      - if: $step.snapshot.outcome = 'result'
        then:
          - let:
              states: $snapshot.state ?? $snapshot.snapshot
              covered: "$merge($list($keys($states).{ $: $hashed($lookup($states, $), $device, $) }))"
              # The hash of a device with one resource may be that resource's own.
              sole: "$count($keys($covered)) = 1 ? $lookup($covered, $keys($covered)[0]) : $covered"
            assert:
              its state and the alias of it are the same: ($snapshot.snapshot ?? $states) = $states
              its state hash recomputes: $snapshot.state_hash in [$digest($covered), $digest($sole)]

detail: "{{ $count($devices) }} device(s) answered as they declare"

catches:
  a device that declares no snapshots takes one:
    subject: { reference: conveyor, manifest: { fidelity.snapshot_restore: false } }
    fails: hardware, and a device that declares none, refuses it as unsupported
    really: { fidelity.snapshot_restore: true }
  the hash covers an excluded field:
    subject: conveyor
    fails: its state hash recomputes
    really: { resources.workcell.hash_exclusions: null }
  a device that declares snapshots takes none:
    subject: conveyor
    fails: a simulation or replay that declares snapshots does not deny them
    really: { fidelity.snapshot_restore: false }
  hardware that kept its simulator's fidelity block takes one:
    subject: { reference: conveyor, manifest: { mode: hardware } }
    fails: hardware, and a device that declares none, refuses it as unsupported
    rules:
      - { on: mhs.snapshot, response: { result: { state: {}, state_hash: "$digest({})" }, error: null } }
  the alias holds the simulator's own blob:
    subject: conveyor
    fails: its state and the alias of it are the same
    rules:
      - { on: mhs.snapshot, response: { result.snapshot: { blob: AAAA } } }
