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
      - if: $device.mode in ['simulated', 'replay'] and ($device.fidelity.snapshot_restore ?? false)
        then:
          - assert:
              a device that declares snapshots takes one: $step.snapshot.outcome = 'result'
          - let:
              states: $snapshot.state ?? $snapshot.snapshot
              covered: "$merge($list($keys($states).{ $: $hashed($lookup($states, $), $device, $) }))"
              # The hash of a device with one resource may be that resource's own.
              sole: "$count($keys($covered)) = 1 ? $lookup($covered, $keys($covered)[0]) : $covered"
            assert:
              its state hash recomputes: $snapshot.state_hash in [$digest($covered), $digest($sole)]
        else:
          - assert:
              any other device refuses it as unsupported: $step.snapshot.mhs_code = 'MHS.MODE.SNAPSHOT_UNSUPPORTED'

detail: "{{ $count($devices) }} device(s) answered as they declare"

catches:
  a device that declares no snapshots takes one:
    subject: { reference: conveyor, manifest: { fidelity.snapshot_restore: false } }
    fails: any other device refuses it as unsupported
    really: { fidelity.snapshot_restore: true }
  the hash covers an excluded field:
    subject: conveyor
    fails: its state hash recomputes
    really: { resources.workcell.hash_exclusions: null }
