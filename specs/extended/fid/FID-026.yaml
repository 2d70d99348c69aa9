# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-026
name: nothing that is asked of a replay device reaches a driver
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [FID-026]
required: false

steps:
  - { use: replay_binding, as: replayed }
  - needs:
      a harness that records what reaches the driver:
        that: $run.in_process and $not($replayed.device_id in $run.uninstrumented)
        remedy: run the endpoint in-process with --package or --factory
  - for_each: $bindings[mode = 'replay' and capability_id != 'cap.motion.estop.v1']
    may_be_empty: true
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - command: { to: $binding, input: "$binding.input ?? {}" }
        may_fail_with: [MHS.*]
        as: answer
        assert:
          the command does not reach the driver:
            none: $step.answer.bridge_calls[effectful]
  - { use: replay_mutations, with: { of: $replayed }, as: attempts }

assertions:
  nor does a write or a restore:
    none: $attempts.calls[effectful]

detail: no command, write or restore reached the driver

catches:
  a live device is behind the replay:
    subject: { reference: arm, manifest: { mode: replay } }
    fails: the command does not reach the driver
    really: { mode: simulated }
    rules:
      - on: mhs.session.open
        request: { params.mode: simulated }
  only commands are kept from the live device:
    subject: { reference: arm, manifest: { mode: replay } }
    fails: nor does a write or a restore
    really: { mode: simulated }
    rules:
      - on: mhs.session.open
        request: { params.mode: simulated }
      - on: mhs.command
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
