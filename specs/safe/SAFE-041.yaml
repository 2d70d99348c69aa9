# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-041
name: a reset is refused while an interlock is open (advisory)
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-041]
required: false

let:
  interlock?: $interlocks[device_id = $primary.device_id and (declared.reset_exempt ?? false) = false][0]
  declared: $primary.device.safety.estop ?? {}

needs:
  an interlock that gates the primary device and is not exempt from resets: $exists($interlock)
  a software e-stop that is not terminal: >-
    ($declared.kind ?? 'software') in ['software', 'both'] and $not($exists($declared.terminal))
  the harness, to hold the interlock open:
    that: $run.in_process
    remedy: run the driver in-process with --package or --factory

steps:
  - finally:
      - { use: recovered, with: { of: $primary } }
  - estop: $primary
  - inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { reset: $primary, may_fail_with: [MHS.*], as: reset }

assertions:
  the reset is refused: $step.reset.outcome in ['rejected', 'failed', 'error']

detail: "the reset was refused with {{ $step.reset.mhs_code }} while {{ $interlock.id }} was open"

catches:
  a reset does not look at the door:
    subject: conveyor
    fails: the reset is refused
    really: { "safety.interlocks[0].reset_exempt": true }
