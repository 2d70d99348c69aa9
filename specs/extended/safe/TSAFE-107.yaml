# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-107
name: the catalogue's e-stop command engages the same latch
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040, CORE-074]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick: $bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($stoppable.device_id)]
    as: stop
    needs: a binding of cap.motion.estop.v1
  - finally:
      - { use: recovered, with: { of: $stop } }
  - { command: { to: $stop, input: "$stop.input ?? {}" }, as: receipt }
  - use: engaged
    with: { of: $stop }
    as: latched
    assert:
      the device is latched: $latched
      # The two ways to stop share one path (CORE-074), so a latch alone is not enough.
      the command runs the safe-state actions too:
        when: $receipt.status = 'completed' and $exists($step.receipt.bridge_calls)
        none: >-
          $missing(
            $list($bindings[device_id = $stop.device_id and safe_state and capability_id != $stop.capability_id].capability_id),
            $list($step.receipt.bridge_calls.(capability_id ?? null))
          )
  - { use: latch_blocks, with: { of: $stop, session_id: $step.receipt.params.session_id } }
  # Only the other way to stop shows whether the driver has a native stop.
  - if: $run.in_process and $receipt.status = 'completed'
    then:
      - estop: $stop
        as: direct
        assert:
          the command runs the native stop that mhs.safety.estop runs:
            when: $exists($step.direct.bridge_calls[method = 'estop'])
            some: $step.receipt.bridge_calls[method = 'estop']
  - { use: released, with: { of: $stop } }
  - { use: reenabled, with: { of: $stop } }

detail: "{{ $stop.device_id }} latched, until mhs.safety.reset released it"

catches:
  the command only halts the axis:
    subject: bench
    fails: the device is latched
    rules:
      - when: $request.params.capability_id = 'cap.motion.estop.v1'
        request: { params.capability_id: cap.motion.stop.v1, params.input: {} }
  the command latches, and leaves the safe-state actions out:
    subject: bench
    fails: the command runs the safe-state actions too
    really: { safety.safe_state.achieved_by: [] }
  the command latches, and leaves the native stop out:
    subject: bench
    fails: the command runs the native stop that mhs.safety.estop runs
    rules:
      - when: $request.params.capability_id = 'cap.motion.estop.v1'
        request: { params.capability_id: cap.motion.stop.v1, params.input: {} }
      - when: $request.method = 'mhs.safety.status' and $history[-1].request.method = 'mhs.command'
        send:
          - { method: mhs.safety.estop, params: { device_id: $request.params.device_id, reason: the command } }
