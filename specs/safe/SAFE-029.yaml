# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-029
name: the actions that reach the safe state are bound, and need no permit
about: driver
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-029]
required: true

steps:
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let:
          named: $device.safety.safe_state.achieved_by
          actions: $list($bindings[safe_state and device_id = $device.device_id])
        assert:
          each action is bound: $missing($named, $list($actions.capability_id)) = []
          none needs a permit:
            none: $actions[gated].capability_id
          hardware names at least one:
            when: $not($device.mode in ['simulated', 'replay'])
            some: $named

detail: "the safe-state actions of {{ $count($devices) }} device(s) resolve"

catches:
  an action is not bound:
    subject: conveyor
    fails: each action is bound
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.safe_state.achieved_by": [cap.motion.home.v1] }
  stopping needs a permit:
    subject: conveyor
    fails: none needs a permit
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.requires_permit": [cap.motion.*] }
  hardware has no way to its safe state:
    subject: { reference: lab, device: 0, manifest: { mode: hardware, fidelity: null, models: null } }
    fails: hardware names at least one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.safe_state.achieved_by": [] }
