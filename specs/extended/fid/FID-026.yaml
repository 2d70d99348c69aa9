# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-026
name: a replay device refuses every action, and nothing that is asked of it reaches a driver
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [FID-026, CORE-113]
required: false

steps:
  - { use: replay_binding, as: replayed }
  - for_each: $bindings[mode = 'replay' and capability_id != 'cap.motion.estop.v1']
    may_be_empty: true
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - command: { to: $binding, input: "$binding.input ?? {}" }
        may_fail_with: [MHS.*]
        as: answer
        assert:
          an action that is granted is rejected as read-only:
            when: $binding.actuates and $step.answer.mhs_code != 'MHS.SESSION.CAPABILITY_NOT_GRANTED'
            that: $step.answer.outcome = 'rejected' and $step.answer.mhs_code = 'MHS.MODE.READ_ONLY'
          the command does not reach the driver:
            when: $exists($step.answer.bridge_calls)
            none: $step.answer.bridge_calls[effectful]
      # A live device would refuse the made-up field of the write below as well.
      - when: $binding.capability_id = 'cap.device.configure.v1' and $exists($binding.input)
        call: mhs.resource.write
        to: $binding
        params: { resource_id: $binding.resource, patch: $binding.input }
        may_fail_with: [MHS.*]
        as: written
        assert:
          a valid write does not reach the driver: $not($exists($step.written.bridge_calls[effectful]))
  - needs:
      a harness that records what reaches the driver:
        that: $run.in_process and $not($replayed.device_id in $run.uninstrumented)
        remedy: run the endpoint in-process with --package or --factory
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
        response: { result.error.mhs_code: MHS.MODE.READ_ONLY }
  a write of a real field goes through to the live device:
    subject: { reference: bench, device: 0, manifest: { mode: replay } }
    fails: a valid write does not reach the driver
    really: { mode: simulated }
    rules:
      - on: mhs.session.open
        request: { params.mode: simulated }
      - on: mhs.command
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
        response: { result.error.mhs_code: MHS.MODE.READ_ONLY }
  an action is refused for another reason:
    subject: replay
    fails: an action that is granted is rejected as read-only
    rules:
      - { on: mhs.command, response: { result.error.mhs_code: MHS.DEVICE.BUSY } }
