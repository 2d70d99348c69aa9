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
  - { estop: $target, as: stop }
  - { read: $target, as: before }
  - call: mhs.restore
    to: $target
    params: { snapshot: $snapshot }
    refusable: true
    as: restore
    assert:
      the latch refuses the restore, short of the driver: >-
        $restore.status = 'rejected' and $step.restore.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        and $list(($step.restore.bridge_calls ?? [])[effectful]) = []
  - read: $target
    as: after
    assert:
      the revision stays:
        when: $stop.status = 'completed' and $run.disturbance = null
        that: $after.revision = $before.revision
  - { reset: $target, as: reset }
  - { use: reenabled, with: { of: $target }, when: $reset.status = 'completed' }
  - needs:
      a stop that lets the device be reset: { that: $stop.status = 'completed' or $reset.status = 'completed', remedy: see SAFE-002 }
      a driver that accepts its reset: { that: "($reset.error.details.reason ?? null) != 'bridge_refused'", remedy: see to the device }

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
  the restore is carried out, and called refused:
    subject: { reference: conveyor, transport: http }
    fails: the revision stays
    rules:
      - on: mhs.restore
        then_send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
          - { method: mhs.restore, params: $request.params }
