# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-153
name: hardware that is not armed refuses every command but a read or a stop, its safe-state actions too
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [CORE-153, CORE-060]
required: false

steps:
  - pick_all: $bindings[mode = 'hardware' and actuates and runnable and $not(stop)]
    as: commands
    needs: a hardware binding that actuates
    remedy: on hardware, give one a valid input in --fixtures
  # No endpoint says whether it is armed. Its operator may; else a command that it must refuse either way shows it.
  - for_each: $commands[$not(safe_state or device_id in $run.unarmed)]
    may_be_empty: true
    each: binding
    steps:
      - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: question }
      - { command: $question, as: answer }
    gives: { device_id: $binding.device_id, code: $step.answer.mhs_code }
    as: answers
  - pick_all: $commands[device_id in $run.unarmed or device_id in $list($answers[code = 'MHS.AUTH.HARDWARE_DISABLED'].device_id)]
    as: unarmed
    needs: hardware that is not armed
    remedy: run once more without arming it, and list it under "unarmed" in --fixtures
  - for_each: $unarmed
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - { use: stale, with: { command: { to: $binding, input: $binding.input } }, as: attempt }
      - command: $attempt
        as: receipt
        assert:
          it is refused as not armed, short of the driver: >-
            $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.AUTH.HARDWARE_DISABLED'
            and ($receipt.error.details.reason ?? null) = 'not_armed' and ($step.receipt.bridge_calls ?? []) = []
      - command: $set($attempt, 'input.mhs_conformance_stray', true)
        refusable: true
        as: malformed
        assert:
          arming comes before the structure: $step.malformed.mhs_code = 'MHS.AUTH.HARDWARE_DISABLED'
      - if: $binding.capability_id = 'cap.device.configure.v1'
        then:
          - call: mhs.resource.write
            to: $binding
            params: { resource_id: $binding.resource, patch: $binding.input, expected_revision: $attempt.expected_revision }
            refusable: true
            may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
            as: written
            assert:
              a write needs arming too: $step.written.mhs_code in ['MHS.AUTH.HARDWARE_DISABLED', 'MHS.PROTOCOL.METHOD_NOT_FOUND']
  - for_each: >-
      $list($bindings[
        device_id in $list($unarmed.device_id) and catalogued and verb = 'read' and runnable and $not(gated or hazardous)
      ][0])
    may_be_empty: true
    each: reader
    label: "{{ $reader.capability_id }}"
    steps:
      - command: { to: $reader, input: $reader.input }
        as: reading
        assert:
          a read class needs no arming: $step.reading.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED'

detail: "{{ $count($unarmed) }} binding(s) were refused as not armed"
mhs_code: MHS.AUTH.HARDWARE_DISABLED

catches:
  a safe-state action needs no arming:
    subject:
      reference: conveyor
      manifest: { mode: hardware, safety.safe_state.achieved_by: [x-cap.mhs-reference.start.v1] }
      fixtures:
        capabilities:
          x-cap.mhs-reference.feed.v1: { valid: { count: 1 } }
          x-cap.mhs-reference.start.v1: { valid: { speed_mm_s: 0 } }
    fails: it is refused as not armed, short of the driver
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-reference.start.v1'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  arming is ignored:
    subject: &unarmed
      reference: conveyor
      manifest: { mode: hardware }
      fixtures:
        unarmed: ["mhs://localhost:7400/lab/conveyor-workcell"]
        capabilities: { x-cap.mhs-reference.feed.v1: { valid: { count: 1 } } }
    fails: it is refused as not armed, short of the driver
    rules:
      - when: $response.result.error.mhs_code = 'MHS.AUTH.HARDWARE_DISABLED'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION, result.error.details: null }
  every command needs arming:
    subject: *unarmed
    fails: a read class needs no arming
    rules:
      - when: $request.params.capability_id = 'cap.world.state.v1'
        response: { result.status: rejected, result.error: { mhs_code: MHS.AUTH.HARDWARE_DISABLED, message: not armed } }
  the input is checked first:
    subject: *unarmed
    fails: arming comes before the structure
    rules:
      - when: $exists($request.params.input.mhs_conformance_stray)
        response: { result.error.mhs_code: MHS.CAPABILITY.INPUT_INVALID }
  a write goes round the arming:
    subject:
      reference: bench
      device: 0
      manifest: { mode: hardware }
      fixtures: { capabilities: { cap.device.configure.v1: { valid: { setpoint: 30 } } } }
    fails: a write needs arming too
    rules:
      - { on: mhs.resource.write, response: { result.error.mhs_code: MHS.CONFLICT.REVISION } }
