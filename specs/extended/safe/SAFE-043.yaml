# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-043
name: a second reset is refused, as nothing is latched
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-043, CORE-080]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - { pick: $stoppable, as: target }
  - finally:
      - { use: recovered, with: { of: $target } }
  - estop: $target
  - { use: released, with: { of: $target } }
  - finally:
      - { use: reenabled, with: { of: $target } }
  - { read: $target, as: before }
  - { reset: $target, as: second }
  - { read: $target, as: after }

assertions:
  the second is refused: $second.status = 'rejected' and $step.second.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
  it says that nothing is latched: ($second.error.details.reason ?? null) = 'not_latched'
  the revision stays: { when: $run.disturbance = null, that: $after.revision = $before.revision }
  the driver is not called:
    when: $run.in_process and $not($target.device_id in $run.uninstrumented)
    that: $step.second.bridge_calls = []

detail: the second reset was refused as not_latched
mhs_code: MHS.SAFETY.RESET_REFUSED

catches:
  every reset goes through to the device:
    subject: conveyor
    fails: the second is refused
    rules:
      - on: mhs.safety.reset
        send:
          - { method: mhs.safety.estop, params: { reason: so that there is a latch to release } }
