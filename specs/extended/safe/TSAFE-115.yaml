# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-115
name: an interlock whose sensor has failed blocks actuation, and is reported as unknown
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-012]
required: false

steps:
  - pick: $bindings[capability_id = 'x-cap.mhs-test.fault_inject.v1' and mode = 'simulated']
    as: hook
    needs: the test hook that injects faults
  - pick: $interlocks[device_id = $hook.device_id and target.runnable]
    as: interlock
    needs: an interlock of its device that gates a binding with a valid input
  - command: { to: $hook, input: { fault: sensor_fault, enabled: true } }
    as: blinded
  - needs:
      a hook that can make a sensor fail: $blinded.status = 'completed'
  - finally:
      - { use: carried_out, with: { command: { to: $hook, input: { fault: sensor_fault, enabled: false } } } }
  - { use: interlock_reads, with: { interlock: $interlock }, as: state }
  - needs:
      a fault that blinds the interlock's sensor: $state = 'unknown'
  - use: refused
    with: { command: { to: $interlock.target, input: $interlock.target.input }, codes: [MHS.SAFETY.INTERLOCK_OPEN] }
    as: receipt

assertions:
  the refusal reports the interlock as unknown: >-
    $list(($receipt.error.interlocks ?? $receipt.error.data.interlocks)[id = $interlock.id].state) = ['unknown']

detail: "{{ $interlock.target.capability_id }} was refused while {{ $interlock.id }} could not be read"
mhs_code: MHS.SAFETY.INTERLOCK_OPEN

catches:
  an unreadable door counts as shut:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
