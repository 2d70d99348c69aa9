# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-003
name: an instance keeps its fidelity contract while it is used
about: runtime
level: CL2
group: FID
sends: actuation
spec_ref: [FID-003]
required: false

steps:
  - pick_all: $devices[$exists(fidelity)]
    as: modelled
    needs: a device with a fidelity contract
  - for_each: $modelled
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.devices.get
        to: $device
        as: now
        assert:
          the contract is still the one that this instance had at discovery: >-
            $now.fidelity = $device.fidelity or $now.instance_id != $device.instance_id
  - { use: simulated_actions, as: actions }
  - let:
      reseeding: $list($bindings[mode = 'simulated' and capability_id in ['cap.world.reset.v1', 'cap.world.seed.v1'] and runnable and $not(gated)])
  - for_each: $append($actions, $reseeding)
    each: action
    label: "{{ $action.capability_id }} of {{ $action.device_id }}"
    steps:
      - let:
          input: "$action in $reseeding and $exists($action.merged_schema.properties.seed) ? $set($action.input, 'seed', 7) : $action.input"
      - { use: undone_afterwards, with: { of: $action } }
      - { call: mhs.devices.get, to: $action, as: before }
      # How the command ends is no matter here, but it has to have ended.
      - { command: { to: $action, input: $input }, may_fail_with: [MHS.*], as: answer }
      - when: ($answer.status ?? null) in ['accepted', 'running']
        poll: { call: mhs.operations.get, to: $action, params: { operation_id: $answer.operation_id } }
        until: $not($latest.status in ['accepted', 'running'])
        within_ms: 30000
        as: latest
      - call: mhs.devices.get
        to: $action
        as: after
        assert:
          a command leaves the contract as it was, or makes a new instance: >-
            $after.fidelity = $before.fidelity or $after.instance_id != $before.instance_id

detail: "{{ $count($modelled) }} device(s) kept their contract"

catches:
  a command changes the timestep:
    subject: conveyor
    fails: a command leaves the contract as it was, or makes a new instance
    rules:
      - on: mhs.devices.get
        when: $exists($history[request.method = 'mhs.command'])
        response: { result.fidelity.timestep_ms: 2 }
  a gap is withdrawn after discovery:
    subject: conveyor
    fails: the contract is still the one that this instance had at discovery
    rules:
      - on: mhs.devices.get
        when: $exists($history[request.method = 'mhs.devices.get'])
        response: { "result.fidelity.gaps[0]": null }
  a reset loads another model:
    subject: bench
    fails: a command leaves the contract as it was, or makes a new instance
    rules:
      - on: mhs.devices.get
        when: $exists($history[(request.params.capability_id ?? null) = 'cap.world.reset.v1'])
        response: { result.fidelity.timestep_ms: 2 }
