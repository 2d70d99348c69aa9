# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TOP-103
name: on every device, a command runs once and is receipted for that device
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [OP-001, OP-003]
required: false

steps:
  - { use: device_probes, as: targets }
  - needs:
      a second device with a binding fit to be the probe: $count($targets) > 1
  - for_each: $targets
    each: target
    label: "{{ $target.capability_id }} on {{ $target.device_id }}"
    steps:
      - { use: revision_follows_state, with: { command: { to: $target, input: $target.input } }, as: outcome }
      - let: { first: $outcome.receipt }
      - { command: { to: $target, input: $target.input, command_id: $first.command_id }, as: second }
      - read: $target
        as: after
        assert:
          the receipt is that of the device and the class: >-
            $first.device_id = $target.device_id and $first.capability_id = $target.capability_id
          a repeat returns that receipt: ($second.replayed ?? false) and $second.receipt_id = $first.receipt_id
          the device does not move again: $after.revision = $first.state_revision_after
          the driver is not called:
            when: $exists($step.second.bridge_calls)
            none: $step.second.bridge_calls

detail: "{{ $count($targets) }} devices each ran a command once"

catches:
  only the first device remembers command ids:
    subject: lab
    fails: the device does not move again
    rules:
      - on: mhs.command
        when: $endsWith($request.params.device_id, 'sample-mover')
        request: { params.command_id: $ulid() }
  every receipt names the first device:
    subject: lab
    fails: the receipt is that of the device and the class
    rules:
      - on: mhs.command
        response: { result.device_id: "mhs://localhost:7400/lab/liquid-handler" }
