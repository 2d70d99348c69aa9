# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-082
name: the latch refuses a restore, and its reset says that it has resumed nothing
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-082, CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - pick: $simulators[device.fidelity.snapshot_restore ?? false]
    as: target
    needs: a simulator that can be restored
  - { call: mhs.snapshot, to: $target, as: snapshot }
  - estop: $target
  - call: mhs.restore
    to: $target
    params: { snapshot: $snapshot }
    refusable: true
    as: restore
    assert:
      the latch refuses the restore, short of the driver: >-
        $restore.status = 'rejected' and $step.restore.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        and $list(($step.restore.bridge_calls ?? [])[effectful]) = []
  - { reset: $target, as: reset }
  - { use: reenabled, with: { of: $target }, when: $reset.status = 'completed' }

assertions:
  the reset completes, and resumes nothing: $reset.status = 'completed' and ($reset.output.resumed ?? null) = false

detail: a snapshot from before the stop could not be restored under the latch
mhs_code: MHS.SAFETY.ESTOP_ENGAGED

catches:
  a restore brings back the state from before the stop:
    subject: conveyor
    fails: the latch refuses the restore, short of the driver
    rules:
      - on: mhs.restore
        send: [{ method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }]
  a reset takes up what the stop interrupted:
    subject: conveyor
    fails: the reset completes, and resumes nothing
    rules:
      - { on: mhs.safety.reset, response: { result.output.resumed: true } }
